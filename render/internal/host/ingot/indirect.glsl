// What a compute stage writes for a Draw.

struct IngotDrawCommand {
	uint vertices;
	uint instances;
	uint firstVertex;
	uint zero_, alsoZero_;
};

IngotDrawCommand ingotDrawCommand(uint vertices, uint instances) { return IngotDrawCommand(vertices, instances, 0u, 0u, 0u); }
