// Writes streams.json: numbers made here, as npm's meshoptimizer encodes them and then decodes them again.
// Usage: node streams.mjs > streams.json
import { createHash } from "node:crypto";
import { MeshoptDecoder as decoder, MeshoptEncoder as encoder } from "meshoptimizer";

await Promise.all([encoder.ready, decoder.ready]);
let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const bytes = (array) => new Uint8Array(array.buffer);
const base64 = (data) => Buffer.from(data).toString("base64");
const lines = [];

function add(Mode, Filter, Count, Stride, data) {
	const out = new Uint8Array(Count * Stride);
	decoder.decodeGltfBuffer(out, Count, Stride, data, Mode, Filter);
	const want = Filter == "NONE" ? { Sum: createHash("sha256").update(out).digest("base64") } : { Want: base64(out) };
	lines.push(JSON.stringify({ Mode, Filter, Count, Stride, Data: base64(data), ...want }));
}

// Columns that suit each bit width, control mode and channel mode.
const columns = [
	(i) => (i & 255) | ((random() * 5) << 8) | ((random() < 0.1 ? random() * 255 : 0) << 16) | ((random() * 255) << 24),
	(i) => ((i * 90 + random() * 99) & 65535) | ((i * 120) << 16),
	() => 0x55555555 ^ ((random() * 255) << 5),
	(i) => (i >> 3) * 0x01010101,
	() => 7,
];
for (const version of [0, 1]) {
	for (const [count, words] of [[1, 1], [300, 5], [35, 64]]) {
		const data = Uint32Array.from({ length: count * words }, (_, n) => columns[Math.min(n % words, 4)](Math.floor(n / words)));
		add("ATTRIBUTES", "NONE", count, 4 * words, encoder.encodeVertexBufferLevel(bytes(data), count, 4 * words, 3, version));
	}
}

const grid = [];
for (let i = 0; i < 90; i++) grid.push(i, i + 1, i + 10, i + 10, i + 1, i + 11);
const soup = Array.from({ length: 300 }, () => random() * (random() < 0.8 ? 20 : 60000));
const indices = [0, 1, 2, 2, 1, 3, 4, 5, 6, 7, 1, 8, ...grid, ...soup, 0, 1, 2, 3, 4, 5, ...grid.toReversed()];
for (const Type of [Uint16Array, Uint32Array]) {
	for (const mode of ["TRIANGLES", "INDICES"]) {
		add(mode, "NONE", indices.length, Type.BYTES_PER_ELEMENT, encoder.encodeGltfBuffer(bytes(Type.from(indices)), indices.length, Type.BYTES_PER_ELEMENT, mode));
	}
}

const count = 40;
function units(width) {
	return Float32Array.from(Array.from({ length: count }, () => {
		const v = [0, 1, 2, 3].map((c) => (c < width ? random() - 0.5 : -1));
		return v.map((x, c) => (c < width ? x / Math.hypot(...v.slice(0, width)) : x));
	}).flat());
}
const numbers = (make) => Float32Array.from({ length: 4 * count }, make);
for (const [filter, stride, data] of [
	["OCTAHEDRAL", 4, encoder.encodeFilterOct(units(3), count, 4, 8)],
	["OCTAHEDRAL", 8, encoder.encodeFilterOct(units(3), count, 8, 12)],
	["QUATERNION", 8, encoder.encodeFilterQuat(units(4), count, 8, 12)],
	["EXPONENTIAL", 16, encoder.encodeFilterExp(numbers(() => (random() - 0.5) * 2 ** (random() * 60 - 30)), count, 16, 15, "Separate")],
	["COLOR", 4, encoder.encodeFilterColor(numbers(random), count, 4, 6)],
	["COLOR", 8, encoder.encodeFilterColor(numbers(random), count, 8, 16)],
]) {
	add("ATTRIBUTES", filter, count, stride, encoder.encodeVertexBufferLevel(data, count, stride, 2, 1));
}
console.log(`[\n${lines.join(",\n")}\n]`);
