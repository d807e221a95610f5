// Command genvk generates render's Vulkan binding from the Khronos registry.
//
//	genvk [-registry vk.xml] [-scan DIR] -o DIR
//
// It reads the Go files under -scan and emits only what they use: a type or
// constant for each vk.Name, and a command for each call of the form x.VK.Name.
// To use more of Vulkan, write the call and run go generate.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
)

const defaultRegistry = "/usr/share/vulkan/registry/vk.xml"

func main() {
	registry := flag.String("registry", defaultRegistry, "the Vulkan registry")
	scan := flag.String("scan", ".", "the folder whose Go files use the binding")
	out := flag.String("o", ".", "the folder of the binding")
	flag.Parse()
	if err := run(*registry, *scan, *out); err != nil {
		fmt.Fprintln(os.Stderr, "genvk:", err)
		os.Exit(1)
	}
}

func run(registryPath, scan, out string) error {
	reg, err := readRegistry(registryPath)
	if err != nil {
		return err
	}
	used, err := scanUses(scan)
	if err != nil {
		return err
	}
	files, err := generate(reg, used)
	if err != nil {
		return err
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(out, name), text, 0o644); err != nil {
			return err
		}
	}
	return nil
}
