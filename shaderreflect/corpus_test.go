package shaderreflect_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/shaderreflect"
)

// crossItem is a resource, type or member in the output of spirv-cross --reflect.
type crossItem struct {
	Type                 string
	Set, Binding, Offset int
	BlockSize            int  `json:"block_size"`
	ArrayStride          int  `json:"array_stride"`
	MatrixStride         int  `json:"matrix_stride"`
	RowMajor             bool `json:"row_major"`
	Pointer              bool `json:"physical_pointer"`
	Members              []crossItem
}

func crossLayout(types map[string]crossItem, name string) (layout string) {
	for _, m := range types[name].Members {
		if m.Pointer {
			m.ArrayStride = 0
		}
		layout += fmt.Sprint("{", m.Offset, m.ArrayStride, m.MatrixStride, m.RowMajor)
		if !m.Pointer {
			layout += crossLayout(types, m.Type)
		}
		layout += "}"
	}
	return layout
}

func ownLayout(t *shaderreflect.Type) (layout string) {
	for _, m := range t.Base().Members {
		base, arrayStride := m.Type.Base(), 0
		if base != m.Type {
			arrayStride = m.Type.Stride
		}
		layout += fmt.Sprint("{", m.Offset, arrayStride, base.Stride, base.RowMajor) + ownLayout(base) + "}"
	}
	return layout
}

func TestCorpusAgreesWithSPIRVCross(t *testing.T) {
	lists := map[shaderreflect.ResourceKind]string{
		shaderreflect.UniformBuffer: "ubos", shaderreflect.StorageBuffer: "ssbos", shaderreflect.PushConstant: "push_constants",
		shaderreflect.CombinedImageSampler: "textures", shaderreflect.SampledImage: "separate_images",
		shaderreflect.Sampler: "separate_samplers", shaderreflect.StorageImage: "images", shaderreflect.StorageTexelBuffer: "images",
		shaderreflect.InputAttachment: "subpass_inputs", shaderreflect.AccelerationStructure: "acceleration_structures",
	}
	for path, code := range corpus(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			m, err := shaderreflect.Parse(code)
			require.NoError(t, err)
			usable(t, m)
			var got []string
			for _, r := range append(m.Resources, m.PushConstants...) {
				list := lists[r.Kind]
				if r.Kind == shaderreflect.UniformTexelBuffer {
					list = map[bool]string{true: "textures", false: "separate_images"}[r.Type.Base().Kind == shaderreflect.KindSampledImage]
				}
				size := r.Type.Base().Size
				if r.Kind == shaderreflect.PushConstant {
					size = 0 // spirv-cross prints none
				}
				got = append(got, fmt.Sprint(list, r.Set, r.Binding, size, ownLayout(r.Type)))
			}

			var doc map[string]json.RawMessage
			var types map[string]crossItem
			require.NoError(t, json.Unmarshal(run(t, "", "spirv-cross", path, "--reflect"), &doc))
			if doc["types"] != nil {
				require.NoError(t, json.Unmarshal(doc["types"], &types))
			}
			// It leaves out what the first entry point does not list, so ours may be more.
			for _, list := range lists {
				var items []crossItem
				if doc[list] != nil {
					require.NoError(t, json.Unmarshal(doc[list], &items))
				}
				for _, r := range items {
					assert.Contains(t, got, fmt.Sprint(list, r.Set, r.Binding, r.BlockSize, crossLayout(types, r.Type)))
				}
			}
		})
	}
}

func BenchmarkParseCorpus(b *testing.B) {
	var modules [][]byte
	size := 0
	for _, code := range corpus(b) {
		modules, size = append(modules, code), size+len(code)
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		for _, code := range modules {
			if _, err := shaderreflect.Parse(code); err != nil {
				b.Fatal(err)
			}
		}
	}
}
