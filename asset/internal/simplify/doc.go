// Package simplify takes triangles out of a mesh by half-edge collapses, in which
// one end of an edge moves onto the other, so that no new position is made.
//
// Vertices in the same place are welded into points, and only points collapse: seams
// cannot open, and a triangle soup is no different from an indexed mesh. Each corner
// of a triangle keeps its own normal, texture coordinates and colour.
//
// The cost of a collapse is a length, the greatest of:
//   - the quadric error of the faces, and that of the borders (Garland and Heckbert, 1997 and 1998);
//   - the distance from the points removed so far to the new triangles (Ciampalini, Cignoni,
//     Montani and Scopigno, 1997), since a quadric does not mind a spike being cut short;
//   - what it does to attributes and to the mesh in motion, judged from the triangles as they
//     stand (memoryless, as in Hoppe, 1999).
//
// There is no priority queue. Passes over the points make every collapse that costs
// less than a threshold, which rises as they run out. The error of a result is then measured.
package simplify
