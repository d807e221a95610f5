// Private: which of the lighting's optional features a view has. The driver drops the code of the rest.

layout(constant_id = 2001) const uint ingotFeatures_ = 0;

const bool ingotHasLampShadows_ = (ingotFeatures_ & 1) != 0;
const bool ingotHasProbes_ = (ingotFeatures_ & 2) != 0;
const bool ingotHasReflections_ = (ingotFeatures_ & 4) != 0;
const bool ingotHasOcclusion_ = (ingotFeatures_ & 8) != 0;
const bool ingotHasAir_ = (ingotFeatures_ & 16) != 0;

// Their images share this, as some devices have only sixteen samplers to a stage. It is trilinear, and clamps.
layout(set = 1) uniform sampler ingotLinear_;
