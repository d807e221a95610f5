// Package shaderreflect reads the interface of a SPIR-V module: entry points,
// stage inputs and outputs, descriptors, push and specialization constants, and
// the type tree of each with its offsets and strides.
//
//	func main() {
//		code, err := os.ReadFile("water.frag.spv")
//		if err != nil {
//			log.Fatal(err)
//		}
//		module, err := shaderreflect.Parse(code)
//		if err != nil {
//			log.Fatal(err)
//		}
//		for _, r := range module.Resources {
//			fmt.Println(r.Set, r.Binding, r.Kind, r.Type, r.Name)
//			for _, m := range r.Type.Base().Members {
//				fmt.Println("\t", m.Offset, m.Type, m.Name)
//			}
//		}
//	}
//
// [Stage] and [ResourceKind] have Vulkan's values, so they convert directly to
// any binding's VkShaderStageFlags and VkDescriptorType.
package shaderreflect
