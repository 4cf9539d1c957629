// Package clips gets skeletons and animation in and out of glTF, and prepares
// clips for playing.
//
// Start with [Load], which reads a .gltf, .glb, .vrm or .vrma file into a
// [Model]: every node as a joint, the skins, the humanoid roles and the clips,
// already baked. A file that cannot be played gives an error with the JSON path
// at fault; one that can be played despite a fault gives [Model.Warnings]. The
// same bytes load to the same bits on every platform.
//
//   - To load from an embedded folder or from memory, use [LoadFS] or [Decode].
//   - To limit memory, reach buffers outside the model's folder, trim a late
//     first key or read triangles too, set [Options].
//   - To pose a model, pass the result of [Model.Clip] to [anim.Pose.Sample].
//   - To find the roles of a skeleton built in code, use [FindRoles].
//   - To play one file's clips on another's rig, use [Retarget].
//   - To exchange a clip's left and right, use [Mirror].
//   - To prepare clips and masks for a controller or a layer, use [Library].
//   - To save a model as a GLB, use [Write].
package clips
