package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

func (g *generator) commandsFile(used map[string]bool) string {
	var table, methods strings.Builder
	loads := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(used)) {
		c := g.commands["vk"+name]
		if c == nil {
			continue // a method written by hand; the compiler reports a misspelling
		}
		fmt.Fprintf(&table, "vk%s uintptr\n", name)
		loads[level(c)] += fmt.Sprintf("t.vk%s = find(%q)\n", name, "vk"+name)
		methods.WriteString(g.method(c))
	}
	text := "import \"unsafe\"\n\ntype table struct {\n" + table.String() + "}\n"
	for _, l := range []string{"Global", "Instance", "Device"} {
		text += fmt.Sprintf("\nfunc (t *table) load%s(find func(string) uintptr) {\n%s}\n", l, loads[l])
	}
	return text + methods.String()
}

// level says which object a command's address is asked from.
func level(c *commandDef) string {
	switch c.Params[0].Type {
	case "VkInstance", "VkPhysicalDevice":
		return "Instance"
	case "VkDevice", "VkQueue", "VkCommandBuffer":
		return "Device"
	}
	return "Global"
}

func (g *generator) method(c *commandDef) string {
	name := c.Proto.Name
	if len(c.Params) > maxParams {
		g.fail("%s has over %d parameters; use its newer form, which takes a struct", name, maxParams)
	}
	var params, args []string
	var body string
	for i, p := range c.Params {
		if p.Type == "VkAllocationCallbacks" {
			args = append(args, "0")
			continue
		}
		if p.Name == "type" {
			p.Name = "kind"
		}
		typ := g.goType(p)
		params = append(params, p.Name+" "+typ)
		switch {
		case typ == "unsafe.Pointer" || typ[0] == '*':
			args = append(args, fmt.Sprintf("c.hold(%d, unsafe.Pointer(%s))", i, p.Name))
		case p.Type == "float" || typ[0] == '[':
			g.fail("%s: %s is passed in a way that purego.SyscallN cannot", name, p.Name)
		default:
			args = append(args, "uintptr("+p.Name+")")
		}
		if g.tagged(p.Type) {
			body += tagCall(p.Name, p.Len, func(n string) string { return n })
		}
	}
	body += fmt.Sprintf("c.args = [%d]uintptr{%s}\n", maxParams, strings.Join(args, ", "))
	call, result := fmt.Sprintf("c.call(c.%s, %d)", name, len(args)), ""
	switch c.Proto.Type {
	case "void":
	case "VkResult":
		call, result = fmt.Sprintf("return c.check(%q, %s)", name, call), "error"
	default:
		g.fail("%s returns %s, which the binding does not cover", name, c.Proto.Type)
	}
	return fmt.Sprintf("\nfunc (c *Commands) %s(%s) %s {\n%s%s\n}\n", name[2:], strings.Join(params, ", "), result, body, call)
}
