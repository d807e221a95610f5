package scenefile

import (
	"reflect"
	"sync"

	"github.com/ingot3d/ingot/engine/internal/codec"
	"github.com/ingot3d/ingot/internal/jsontree"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// fileSettings are the physics options that belong to a level, and not to the machine.
type fileSettings struct {
	Gravity  opt.Value[math32.Vector3]
	Substeps int
	NoSleep  bool
	MaxSpeed float32
}

var settingsPlan = sync.OnceValue(func() *codec.Plan {
	plan, _ := codec.NewPlan(reflect.TypeFor[fileSettings](), codec.Rules{}) // numbers can always be stored
	return plan
})

func settingsOf(o physics.Options) fileSettings {
	return fileSettings{o.Gravity, o.Substeps, o.NoSleep, o.MaxSpeed}
}

func (f fileSettings) apply(o physics.Options) physics.Options {
	o.Gravity, o.Substeps, o.NoSleep, o.MaxSpeed = f.Gravity, f.Substeps, f.NoSleep, f.MaxSpeed
	return o
}

func (f fileSettings) encode() jsontree.Node {
	n, _ := settingsPlan().Encode(reflect.ValueOf(&f).Elem(), nil) // likewise
	return n
}

func (f *Files) encodeSettings(place func(jsontree.Node) jsontree.Node) jsontree.Node {
	whole := settingsOf(f.scene.Tools().PhysicsOptions()).encode()
	return f.keptSettings.Restore(whole.Changes(fileSettings{}.encode()), whole, place)
}
