package render

import (
	"cmp"
	"errors"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/render/internal/passes/grade"
)

// ColorTable is a look-up table (LUT) that grades a picture, as an [Environment]'s Grade.
type ColorTable struct {
	r   *Renderer
	gpu *grade.Table // nil once it is closed
}

// NewColorTable copies a table, such as one from [asset.LoadColorTable].
func (r *Renderer) NewColorTable(table *asset.ColorTable) (*ColorTable, error) {
	if table == nil {
		return nil, errors.New("the colour table is nil")
	}
	if err := cmp.Or(r.usable(), table.Validate()); err != nil {
		return nil, err
	}
	made, err := grade.NewTable(r.graph, r.programs, table)
	if err != nil {
		return nil, err
	}
	t := &ColorTable{r, made}
	r.open[t] = struct{}{}
	return t, nil
}

// Close releases the table. A frame that still has it is drawn as if it had none.
func (t *ColorTable) Close() {
	if t.r.disown(t) {
		t.gpu.Close(t.r.dev)
		t.gpu = nil
	}
}
