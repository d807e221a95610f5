package main

import (
	"encoding/xml"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// registry is vk.xml, indexed by C name.
type registry struct {
	types     map[string]*typeDef
	commands  map[string]*commandDef
	constants map[string]constantDef
	results   []string // the names of VkResult's values
}

type typeDef struct {
	Category string        `xml:"category,attr"`
	NameAttr string        `xml:"name,attr"`
	Alias    string        `xml:"alias,attr"`
	API      string        `xml:"api,attr"`
	Name     string        `xml:"name"`
	Base     string        `xml:"type"`
	Members  []declaration `xml:"member"`
}

type commandDef struct {
	API    string        `xml:"api,attr"`
	Proto  declaration   `xml:"proto"`
	Params []declaration `xml:"param"`
}

// declaration is a struct member, a parameter or a function's result.
type declaration struct {
	Type   string `xml:"type"`
	Name   string `xml:"name"`
	Values string `xml:"values,attr"`
	Len    string `xml:"len,attr"`
	API    string `xml:"api,attr"`
	Size   string `xml:"enum"` // the constant in name[CONSTANT]
	Text   string `xml:",chardata"`
}

type constantDef struct {
	Name      string `xml:"name,attr"`
	Value     string `xml:"value,attr"`
	Bit       string `xml:"bitpos,attr"`
	Alias     string `xml:"alias,attr"`
	Extends   string `xml:"extends,attr"`
	Offset    *int   `xml:"offset,attr"`
	Extension int    `xml:"extnumber,attr"`
	Direction string `xml:"dir,attr"`
}

type constantGroup struct {
	Name     string        `xml:"name,attr"`
	Number   string        `xml:"number,attr"`
	Own      []constantDef `xml:"enum"`
	Required []constantDef `xml:"require>enum"`
}

func readRegistry(path string) (*registry, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w; install libvulkan-dev or pass -registry", err)
	}
	var doc struct {
		Types      []*typeDef      `xml:"types>type"`
		Commands   []*commandDef   `xml:"commands>command"`
		Enums      []constantGroup `xml:"enums"`
		Features   []constantGroup `xml:"feature"`
		Extensions []constantGroup `xml:"extensions>extension"`
	}
	if err := xml.Unmarshal(data, &doc); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	r := &registry{types: map[string]*typeDef{}, commands: map[string]*commandDef{}, constants: map[string]constantDef{}}
	foreign := func(d declaration) bool { return !forVulkan(d.API) }
	for _, t := range doc.Types {
		if t.NameAttr != "" {
			t.Name = t.NameAttr
		}
		if t.Members = slices.DeleteFunc(t.Members, foreign); forVulkan(t.API) {
			r.types[t.Name] = t
		}
	}
	for _, c := range doc.Commands {
		if c.Params = slices.DeleteFunc(c.Params, foreign); forVulkan(c.API) {
			r.commands[c.Proto.Name] = c
		}
	}
	for _, group := range slices.Concat(doc.Enums, doc.Features, doc.Extensions) {
		r.addConstants(group)
	}
	return r, nil
}

// forVulkan tells Vulkan from Vulkan SC, which newer registries also describe.
func forVulkan(api string) bool {
	return api == "" || slices.Contains(strings.Split(api, ","), "vulkan")
}

func (r *registry) addConstants(group constantGroup) {
	for _, c := range slices.Concat(group.Own, group.Required) {
		if c.Value == "" && c.Bit == "" && c.Alias == "" && c.Offset == nil {
			continue // a mention of a constant that is defined elsewhere
		}
		if c.Offset != nil && c.Extension == 0 {
			c.Extension, _ = strconv.Atoi(group.Number)
		}
		if group.Name == "VkResult" || c.Extends == "VkResult" && c.Alias == "" && strings.HasSuffix(c.Name, "_KHR") {
			r.results = append(r.results, c.Name)
		}
		r.constants[c.Name] = c
	}
}

var allBitsBut = regexp.MustCompile(`^\(~(\d+)U(LL)?\)$`)

// value returns a constant as a Go expression.
func (r *registry) value(name string) string {
	c := r.constants[name]
	switch m := allBitsBut.FindStringSubmatch(c.Value); {
	case c.Alias != "":
		return r.value(c.Alias)
	case c.Bit != "":
		return "1 << " + c.Bit
	case c.Offset != nil:
		// The registry's rule for the values that an extension adds to an enum.
		return c.Direction + strconv.Itoa(1_000_000_000+(c.Extension-1)*1000+*c.Offset)
	case m != nil && m[2] != "":
		return "1<<64 - 1 - " + m[1]
	case m != nil:
		return "1<<32 - 1 - " + m[1]
	case strings.Contains(c.Value, "."):
		return strings.TrimSuffix(c.Value, "F")
	}
	return c.Value
}
