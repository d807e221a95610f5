package workspace

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// VersionsFile is the name of the list of released modules, at the root.
const VersionsFile = "versions"

const versionsHeader = `# Each released module, its version, and the hash of that version once it is
# released. make release writes this file; CONTRIBUTING.md explains it.
`

// Versions maps the folder of each released module to its line in VersionsFile.
type Versions map[string]Version

// Version is a module's version, and the hash that go.sum files hold for it.
type Version struct {
	Number string
	Sum    string // "" before the module's first release
}

// ParseVersions reads the text of VersionsFile.
func ParseVersions(text []byte) (Versions, error) {
	versions := Versions{}
	for i, line := range strings.Split(string(text), "\n") {
		fields := strings.Fields(line)
		if len(fields) == 0 || strings.HasPrefix(fields[0], "#") {
			continue
		}
		if len(fields) == 2 {
			fields = append(fields, "")
		}
		if len(fields) != 3 || fields[2] != "" && !strings.HasPrefix(fields[2], "h1:") {
			return nil, fmt.Errorf("%s:%d: write a folder, a version and, once released, its h1: hash", VersionsFile, i+1)
		}
		if err := CheckVersion(fields[0], fields[1]); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", VersionsFile, i+1, err)
		}
		if _, twice := versions[fields[0]]; twice {
			return nil, fmt.Errorf("%s:%d: %s is listed twice; keep one line", VersionsFile, i+1, fields[0])
		}
		versions[fields[0]] = Version{fields[1], fields[2]}
	}
	return versions, nil
}

// CheckVersion reports whether the module in dir can be released as number.
func CheckVersion(dir, number string) error {
	if number == "" || semver.Canonical(number) != number || semver.Prerelease(number) != "" {
		return fmt.Errorf("%s: %q is not a version; write one like v0.1.0", dir, number)
	}
	return module.Check(Prefix+dir, number)
}

// Dirs returns the modules' folders, sorted.
func (v Versions) Dirs() []string { return slices.Sorted(maps.Keys(v)) }

// Format returns the text of VersionsFile.
func (v Versions) Format() []byte {
	text := []byte(versionsHeader)
	for _, dir := range v.Dirs() {
		text = fmt.Appendln(text, strings.TrimSpace(fmt.Sprintf("%-13s %s %s", dir, v[dir].Number, v[dir].Sum)))
	}
	return text
}
