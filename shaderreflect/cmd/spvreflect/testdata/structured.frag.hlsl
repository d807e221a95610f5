struct Light { float3 position; row_major float2x3 turn; };
StructuredBuffer<Light> near : register(t1);
StructuredBuffer<Light> far : register(t2);
AppendStructuredBuffer<float4> seen : register(u3);

float4 main(float2 uv : TEXCOORD0) : SV_Target {
	seen.Append(uv.xyxy);
	return near[0].position.x + far[1].turn[0].x;
}
