// Package conversation runs a character through a spoken conversation with a
// service. It has three parts, of which the last two also work alone:
//
//   - The lifecycle goes from loading the scene to saying goodbye. It asks the
//     host for work by requests, and the host answers with conditions.
//   - The stream plays frames of motion as they arrive, over local animation.
//   - The driver turns who is speaking into the dialogue state that talk follows.
//
// Give package poise a [Spec], starting from [DefaultSpec], and take each
// character's [Conversation] from it. Then:
//
//   - To learn what the lifecycle wants, pass each event to [RequestIn].
//   - To answer it, or to say what the user did, use [Conversation.Post].
//   - To stream motion, use [Conversation.Push].
//   - To say who is speaking without the lifecycle, use [Conversation.Signal].
//   - To do any of these from another goroutine, use an [Inbox].
//
// The host does all scene, network, audio and microphone work.
package conversation
