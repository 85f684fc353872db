# For OpenCASCADE's Draw. It turns in.step into out.glb, in metres and on the file's own axes.
pload MODELING XDE OCAF VISUALIZATION
ReadStep D in.step
XGetOneShape s D
# Chords stray by so many millimetres, and turn by so many degrees.
incmesh s $env(DEFLECTION) -a 20
WriteGltf D out.glb -systemCoordSys Yup
