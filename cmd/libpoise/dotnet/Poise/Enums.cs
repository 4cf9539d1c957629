using static Poise.Interop.Native;

// A later library may give values that these do not name.
namespace Poise
{
    /// <summary>A character's part in a dialogue.</summary>
    public enum Dialogue
    {
        /// <summary>It is in none.</summary>
        Idle = POISE_DIALOGUE_IDLE,

        /// <summary>It listens, and plays the listen pool.</summary>
        Listening = POISE_DIALOGUE_LISTENING,

        /// <summary>It attends, and also plays the listen pool.</summary>
        Attending = POISE_DIALOGUE_ATTENDING,

        /// <summary>It thinks, and plays the think pool after a delay.</summary>
        Thinking = POISE_DIALOGUE_THINKING,

        /// <summary>It speaks, and plays the talk pool.</summary>
        Speaking = POISE_DIALOGUE_SPEAKING,

        /// <summary>It reacts, and plays nothing.</summary>
        Reacting = POISE_DIALOGUE_REACTING,

        /// <summary>It was cut short: its gesture freezes, and then drops.</summary>
        Interrupted = POISE_DIALOGUE_INTERRUPTED,

        /// <summary>It has just finished, and plays nothing.</summary>
        Settling = POISE_DIALOGUE_SETTLING,
    }

    /// <summary>A hand or an arm.</summary>
    public enum BodySide
    {
        /// <summary>The character's own left.</summary>
        Left = POISE_SIDE_LEFT,

        /// <summary>The character's own right.</summary>
        Right = POISE_SIDE_RIGHT,
    }

    /// <summary>How to travel along a route.</summary>
    public enum Gait
    {
        /// <summary>At a jog if the route is long.</summary>
        Auto = POISE_GAIT_AUTO,

        /// <summary>At a walk.</summary>
        Walk = POISE_GAIT_WALK,

        /// <summary>At a jog, unless the route is very short.</summary>
        Jog = POISE_GAIT_JOG,
    }

    /// <summary>What an action does when its main clip ends.</summary>
    public enum ActionEnd
    {
        /// <summary>What the character file says.</summary>
        Default = 0,

        /// <summary>It fades out.</summary>
        Release = POISE_END_RELEASE,

        /// <summary>It keeps its last pose until it is stopped.</summary>
        Hold = POISE_END_HOLD,
    }

    /// <summary>How far an action, gesture, route or turn has got.</summary>
    public enum Phase
    {
        /// <summary>The handle is stale.</summary>
        Over = POISE_PHASE_OVER,

        /// <summary>Following a route, or walking to an anchor.</summary>
        Approach = POISE_PHASE_APPROACH,

        /// <summary>Turning on the spot.</summary>
        Align = POISE_PHASE_ALIGN,

        /// <summary>Playing the intro, or raising the arm.</summary>
        Intro = POISE_PHASE_INTRO,

        /// <summary>Playing the main clip, or holding the point.</summary>
        Main = POISE_PHASE_MAIN,

        /// <summary>Playing the outro, or lowering the arm.</summary>
        Outro = POISE_PHASE_OUTRO,

        /// <summary>Fading out.</summary>
        Fade = POISE_PHASE_FADE,
    }

    /// <summary>Why a character looks where it does.</summary>
    public enum GazeSource
    {
        /// <summary>It has nothing to look at.</summary>
        Idle = POISE_GAZE_IDLE,

        /// <summary>It was told to.</summary>
        Command = POISE_GAZE_COMMAND,

        /// <summary>It is pointing there.</summary>
        Point = POISE_GAZE_POINT,

        /// <summary>Its partner is there.</summary>
        Partner = POISE_GAZE_PARTNER,

        /// <summary>It is going that way.</summary>
        Path = POISE_GAZE_PATH,

        /// <summary>It is looking away for a moment.</summary>
        Aversion = POISE_GAZE_AVERSION,
    }

    /// <summary>Where a stream of frames stands.</summary>
    public enum StreamPhase
    {
        /// <summary>None has been opened, or it finished or was interrupted.</summary>
        Closed = POISE_STREAM_CLOSED,

        /// <summary>It has yet to start.</summary>
        Buffering = POISE_STREAM_BUFFERING,

        /// <summary>It is playing.</summary>
        Playing = POISE_STREAM_PLAYING,

        /// <summary>It has run out of frames and waits for more.</summary>
        Underrun = POISE_STREAM_UNDERRUN,

        /// <summary>Its last frame has played.</summary>
        Fading = POISE_STREAM_FADING,
    }
}
