package engine

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/engine/plugin"
)

// warnOfMissingPlugins looks at the component types that the running scene has met since the last call.
func (e *Engine) warnOfMissingPlugins() {
	st := e.current
	for types := st.scene.World().ComponentTypes(); st.checkedTypes < len(types); st.checkedTypes++ {
		t := types[st.checkedTypes]
		if !reflect.PointerTo(t).Implements(reflect.TypeFor[plugin.Dependent]()) || embedsDependent(t) {
			continue
		}
		name := reflect.New(t).Interface().(plugin.Dependent).RequiredPlugin()
		if slices.Contains(e.missingPlugins, name) || slices.ContainsFunc(e.plugins, func(p plugin.Plugin) bool { return p.Name == name }) {
			continue
		}
		e.missingPlugins = append(e.missingPlugins, name)
		pkg, _, _ := strings.Cut(t.String(), ".")
		st.scene.Tools().AddWarning(fmt.Errorf("a %v does nothing without the plugin %q; add that in the game's setup, as in e.Use(%s.Plugin())", t, name, pkg))
	}
}

// embedsDependent reports whether t has the method from a field, which may be a nil pointer, and which no plugin would find there.
func embedsDependent(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return false
	}
	for i := range t.NumField() {
		f, dependent := t.Field(i), reflect.TypeFor[plugin.Dependent]()
		if f.Anonymous && (f.Type.Implements(dependent) || reflect.PointerTo(f.Type).Implements(dependent)) {
			return true
		}
	}
	return false
}
