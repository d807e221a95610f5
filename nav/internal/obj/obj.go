// Package obj reads the triangles of a Wavefront OBJ file.
package obj

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/internal/textfile"
	"github.com/ingot3d/ingot/math32"
)

// maxCorners is the most that a face may have.
const maxCorners = 4096

// Parse returns the faces of a file as triangles. It passes over all but vertices and faces.
func Parse(data []byte) ([][3]math32.Vector3, error) {
	var (
		points, face []math32.Vector3
		triangles    [][3]math32.Vector3
		words        []string
	)
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(textfile.Decode(data)))
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		head, continued := strings.CutSuffix(strings.TrimSpace(line), `\`)
		words = append(words, strings.Fields(head)...)
		// Other lines may end in a Windows path.
		if continued && len(words) > 0 && (words[0] == "v" || words[0] == "f") {
			continue
		}
		var err error
		switch {
		case len(words) == 0:
		case words[0] == "v":
			var p math32.Vector3
			p, err = parsePoint(words[1:])
			points = append(points, p)
		case words[0] == "f":
			if face, err = parseFace(face[:0], words[1:], points); err == nil {
				triangles = triangulate(triangles, face)
			}
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		words = words[:0]
	}
	if len(triangles) == 0 {
		return nil, errors.New("it has no faces; is it a Wavefront OBJ file?")
	}
	return triangles, nil
}

func parsePoint(words []string) (math32.Vector3, error) {
	var v [3]float32
	if len(words) < len(v) {
		return math32.Vector3{}, fmt.Errorf("a vertex has %d numbers, and needs 3", len(words))
	}
	for i := range v {
		f, err := strconv.ParseFloat(words[i], 32)
		if v[i] = float32(f); err != nil || !math32.IsFinite(v[i]) {
			return math32.Vector3{}, fmt.Errorf("%.40q is not a finite number", words[i])
		}
	}
	return math32.Vec3(v[0], v[1], v[2]), nil
}

func parseFace(face []math32.Vector3, words []string, points []math32.Vector3) ([]math32.Vector3, error) {
	if len(words) > maxCorners {
		return nil, fmt.Errorf("a face has %d corners, and the limit is %d", len(words), maxCorners)
	}
	for _, word := range words {
		vertex, _, _ := strings.Cut(word, "/")
		i, err := strconv.Atoi(vertex)
		if i < 0 {
			i += len(points) + 1
		}
		if err != nil || i < 1 || i > len(points) {
			return nil, fmt.Errorf("%.40q is none of the %d vertices so far", word, len(points))
		}
		face = append(face, points[i-1])
	}
	return face, nil
}

// triangulate clips the ears of a face, which may be concave. A convex one becomes a fan from its first corner.
func triangulate(triangles [][3]math32.Vector3, face []math32.Vector3) [][3]math32.Vector3 {
	var normal math32.Vector3
	for i := 2; i < len(face); i++ {
		normal = normal.Add(face[i-1].Sub(face[0]).Cross(face[i].Sub(face[0])))
	}
	for i, misses := 1, 0; len(face) >= 3; {
		n := len(face)
		i %= n
		ear := [3]math32.Vector3{face[(i+n-1)%n], face[i], face[(i+1)%n]}
		if n > 3 && misses < n && !isEar(ear, face, normal) {
			i, misses = i+1, misses+1
			continue
		}
		triangles, face = append(triangles, ear), append(face[:i], face[i+1:]...)
		if misses < n { // a face that crosses itself has no ears, and is not searched again
			misses = 0
		}
	}
	return triangles
}

func isEar(ear [3]math32.Vector3, face []math32.Vector3, normal math32.Vector3) bool {
	left := func(a, b, p math32.Vector3) bool { return b.Sub(a).Cross(p.Sub(a)).Dot(normal) >= 0 }
	if !left(ear[0], ear[1], ear[2]) {
		return false
	}
	for _, p := range face {
		if p != ear[0] && p != ear[1] && p != ear[2] && left(ear[0], ear[1], p) && left(ear[1], ear[2], p) && left(ear[2], ear[0], p) {
			return false
		}
	}
	return true
}
