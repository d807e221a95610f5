package gltf

// MaterialExtensions are those of a material that are in use.
type MaterialExtensions struct {
	Unlit    *struct{}                           `json:"KHR_materials_unlit"`
	Emissive struct{ EmissiveStrength *float32 } `json:"KHR_materials_emissive_strength"`
	IOR      struct{ IOR *float32 }              `json:"KHR_materials_ior"`
	Specular struct {
		SpecularFactor                        *float32
		SpecularColorFactor                   List[float32]
		SpecularTexture, SpecularColorTexture *TextureInfo
	} `json:"KHR_materials_specular"`
	Clearcoat struct {
		ClearcoatFactor, ClearcoatRoughnessFactor                           float32
		ClearcoatTexture, ClearcoatRoughnessTexture, ClearcoatNormalTexture *TextureInfo
	} `json:"KHR_materials_clearcoat"`
	Sheen struct {
		SheenColorFactor                         List[float32]
		SheenRoughnessFactor                     float32
		SheenColorTexture, SheenRoughnessTexture *TextureInfo
	} `json:"KHR_materials_sheen"`
	Transmission struct {
		TransmissionFactor  float32
		TransmissionTexture *TextureInfo
	} `json:"KHR_materials_transmission"`
	Volume struct {
		ThicknessFactor     float32
		ThicknessTexture    *TextureInfo
		AttenuationDistance Reach
		AttenuationColor    List[float32]
	} `json:"KHR_materials_volume"`
	SpecularGlossiness *SpecularGlossiness `json:"KHR_materials_pbrSpecularGlossiness"`
}

// SpecularGlossiness takes the place of a material's metallic-roughness properties.
type SpecularGlossiness struct {
	DiffuseFactor, SpecularFactor             List[float32]
	GlossinessFactor                          *float32
	DiffuseTexture, SpecularGlossinessTexture *TextureInfo
}
