# For OpenCASCADE's Draw. It turns in.step into out.glb, in metres and on the file's own axes.
pload MODELING XDE OCAF VISUALIZATION
xinit STEP
param read.stepcaf.subshapes.name 1
ReadStep D in.step
# Each body of a flat file becomes a part, with its own name. It is an error if there is none to expand.
catch {XExpand D 1}
XGetOneShape s D
# Chords stray by 0.02% of the diagonal, and by no more than 0.2 mm.
lassign [bounding s] x y z X Y Z
incmesh s [expr {min(0.2, 2e-4 * hypot(hypot($X - $x, $Y - $y), $Z - $z))}] -a 20
WriteGltf D out.glb -systemCoordSys Yup
