// Package controller runs state machines whose states play clips.
//
// Describe states, their timelines and their responses in a [Spec], [Compile] it
// once against a clip library, and make a [Controller] for each character with
// [New]. A controller yields notifications, root motion and requests for an
// arbiter. It never reads a pose.
//
// A character from package poise does all of that, and ticks, poses and saves its
// controller itself.
//
//   - To enter a state, use [Controller.Start], [Controller.SetState] or [Controller.Change].
//   - To give it input, use [Controller.Dispatch], [Controller.Post] and [Controller.Set].
//   - To move time on, use [Controller.Tick].
//   - To learn what happened, use [Controller.Notifications] or [Controller.On].
//   - To get a pose, use [Controller.Claim] once and [Controller.Request] each tick.
//   - To steer one running clip, use [Controller.Playback].
//   - To roll back, use [Controller.Save] and [Controller.Restore].
//   - To review a definition, use [Definition.Check] and [Definition.DOT].
//
// Whatever falls inside a tick happens at its own exact time, so the same inputs
// at the same times give the same samples and notifications at any tick rate.
package controller
