package material

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/ingot3d/ingot/material/internal/glsl"
	"github.com/ingot3d/ingot/material/internal/spirv"
	"github.com/ingot3d/ingot/math32/opt"
)

// A stored shader is the signature, the format version, the length of a JSON
// header, that header, each distinct SPIR-V module, and a CRC-32 of all that.
// Numbers are 32-bit little-endian. No layout is stored: it is reflected again.
const (
	signature      = "\x89INGSHD\x00"
	formatVersion  = 1
	prefixBytes    = len(signature) + 8
	maxStoredBytes = 1 << 28
)

type storedShader struct {
	Name        string                `json:"name"`
	Digest      string                `json:"digest"`
	HostVersion int                   `json:"host_version"`
	MaterialSet int                   `json:"material_set"`
	Programs    []storedProgram       `json:"programs"`
	Hints       map[string]storedHint `json:"hints"`
	ModuleBytes []int                 `json:"module_bytes"`
}

type storedProgram struct {
	Variant string        `json:"variant"`
	State   [][2]string   `json:"state"`
	Stages  []storedStage `json:"stages"`
}

type storedStage struct {
	Stage  string `json:"stage"`
	Entry  string `json:"entry"`
	Module int    `json:"module"`
}

type storedHint struct {
	Default []float64          `json:"default,omitempty"`
	Texture string             `json:"texture,omitempty"`
	Min     opt.Value[float64] `json:"min,omitzero"`
	Max     opt.Value[float64] `json:"max,omitzero"`
	Color   bool               `json:"color,omitempty"`
	Bool    bool               `json:"bool,omitempty"`
}

// MarshalBinary returns the shader, with every variant, in a versioned format
// that [ParseShader] reads without glslc. The same shader gives the same bytes.
func (s *Shader) MarshalBinary() ([]byte, error) {
	header := storedShader{
		Name: s.name, Digest: s.digest, HostVersion: s.hostVersion, MaterialSet: s.materialSet, Hints: map[string]storedHint{},
	}
	for key, h := range s.hints {
		header.Hints[key] = storedHint{h.Default, h.Texture, h.Min, h.Max, h.Color, h.Bool}
	}
	var modules [][]uint32
	for _, p := range s.programs {
		stored := storedProgram{Variant: p.Variant, State: p.declared.settings()}
		for _, stage := range p.Stages {
			i := slices.IndexFunc(modules, func(m []uint32) bool { return slices.Equal(m, stage.Code) })
			if i < 0 {
				i, modules = len(modules), append(modules, stage.Code)
				header.ModuleBytes = append(header.ModuleBytes, 4*len(stage.Code))
			}
			stored.Stages = append(stored.Stages, storedStage{stage.Stage.String(), stage.Entry, i})
		}
		header.Programs = append(header.Programs, stored)
	}
	text, err := json.Marshal(header)
	if err != nil {
		return nil, errorIn(s.name, "cannot store the shader: %w", err)
	}
	data := binary.LittleEndian.AppendUint32([]byte(signature), formatVersion)
	data = append(binary.LittleEndian.AppendUint32(data, uint32(len(text))), text...)
	for _, m := range modules {
		data = append(data, spirv.Bytes(m)...)
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), nil
}

var errDamaged = errors.New("the compiled shader is cut short or damaged; run go generate to make it again")

// ParseShader reads what [Shader.MarshalBinary] wrote, in this or any earlier version,
// and keeps no reference to data. [Host.Check] says whether a renderer can draw it.
func ParseShader(data []byte) (*Shader, error) {
	header, code, err := unpack(data)
	if err != nil {
		return nil, err
	}
	s := &Shader{
		name: header.Name, digest: header.Digest, hostVersion: header.HostVersion, materialSet: header.MaterialSet, hints: map[string]Hint{},
	}
	at := glsl.Pos{File: s.name}
	for key, h := range header.Hints {
		s.hints[key] = Hint{Default: h.Default, Texture: h.Texture, Min: h.Min, Max: h.Max, Color: h.Color, Bool: h.Bool, pos: at}
	}
	modules := make([][]*part, len(header.ModuleBytes))
	for i, n := range header.ModuleBytes {
		if n < 0 || n > len(code) {
			return nil, errDamaged
		}
		if modules[i], err = partsOf(code[:n], "", at); err != nil {
			return nil, err
		}
		code = code[n:]
	}
	drafts := make([]draft, len(header.Programs))
	for i, p := range header.Programs {
		if drafts[i], err = p.draft(modules); err != nil {
			return nil, err
		}
	}
	return s.link(&Host{}, drafts)
}

func unpack(data []byte) (header storedShader, code []byte, err error) {
	switch {
	case !bytes.HasPrefix(data, []byte(signature)):
		return header, nil, errors.New("not a compiled shader; make one from the GLSL with go generate, or call Compile")
	case len(data) > maxStoredBytes:
		return header, nil, fmt.Errorf("the compiled shader has %d bytes, over the limit of %d", len(data), maxStoredBytes)
	case len(data) < prefixBytes+4:
		return header, nil, errDamaged
	}
	if v := binary.LittleEndian.Uint32(data[len(signature):]); v == 0 || v > formatVersion {
		return header, nil, fmt.Errorf("the compiled shader has format version %d, and this program reads up to %d; update it, or run go generate",
			v, formatVersion)
	}
	end := len(data) - 4
	n := uint64(binary.LittleEndian.Uint32(data[len(signature)+4:]))
	body := data[prefixBytes:end]
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) || n > uint64(len(body)) ||
		json.Unmarshal(body[:n], &header) != nil || header.MaterialSet < 0 || header.MaterialSet >= maxSets {
		return header, nil, errDamaged
	}
	return header, body[n:], nil
}

func (p storedProgram) draft(modules [][]*part) (draft, error) {
	d := draft{variant: p.Variant}
	for _, setting := range p.State {
		if _, ok := d.state.set(setting[0], setting[1]); !ok {
			return d, errDamaged
		}
	}
	for n, stage := range p.Stages {
		if n >= 2 || stage.Module < 0 || stage.Module >= len(modules) {
			return d, errDamaged
		}
		parts := modules[stage.Module]
		i := slices.IndexFunc(parts, func(p *part) bool { return p.entry.Name == stage.Entry && p.entry.Stage.String() == stage.Stage })
		if i < 0 {
			return d, errDamaged
		}
		d.parts = append(d.parts, parts[i])
	}
	return d, nil
}
