using System;

namespace Fanfare
{
    /// <summary>How a fact is presented.</summary>
    public enum Form
    {
        /// <summary>A form that a newer library has.</summary>
        Other,
        /// <summary>Its moment plays.</summary>
        Live,
        /// <summary>Its moment opens on the settled frame.</summary>
        Still,
        /// <summary>It is one line, at the stage's edge.</summary>
        Badge,
        /// <summary>It waits for an interruption to close.</summary>
        Held,
        /// <summary>It is not presented.</summary>
        Dropped,
        /// <summary>It waits for room in its channel. A second decision follows.</summary>
        Queued,
        /// <summary>Its channel's queue is full, so it is only counted.</summary>
        Merged,
    }

    /// <summary>How a live moment came to its end.</summary>
    public enum Ending
    {
        /// <summary>A way that a newer library has.</summary>
        Other,
        /// <summary>It played through.</summary>
        Finished,
        /// <summary>The player skipped it.</summary>
        Skipped,
        /// <summary>Another took the stage.</summary>
        Superseded,
        /// <summary>The game cancelled it.</summary>
        Cancelled,
    }

    /// <summary>What the arbiter chose for a fact.</summary>
    /// <param name="Play">The number that sending the fact returned.</param>
    /// <param name="Moment">The moment that it reached, or "".</param>
    /// <param name="Form">How it is presented.</param>
    /// <param name="Reason">Why, such as "earned" or "duplicate".</param>
    /// <param name="Duration">The milliseconds of a moment that plays live.</param>
    public readonly record struct DecisionEvent(long Play, string Moment, Form Form, string Reason, double Duration);

    /// <summary>A beat or a marker.</summary>
    /// <param name="Play">The number that sending the fact returned.</param>
    /// <param name="Name">Its name in the pack.</param>
    /// <param name="Index">Which copy it is, if it repeats.</param>
    public readonly record struct MarkerEvent(long Play, string Name, int? Index);

    /// <summary>An action or a moment, by name.</summary>
    /// <param name="Play">The number that sending the fact returned.</param>
    /// <param name="Name">Its name in the pack.</param>
    public readonly record struct NameEvent(long Play, string Name);

    /// <summary>The end of a live moment.</summary>
    /// <param name="Play">The number that sending the fact returned.</param>
    /// <param name="Moment">Its name in the pack.</param>
    /// <param name="How">What ended it.</param>
    public readonly record struct EndedEvent(long Play, string Moment, Ending How);

    /// <summary>A sound, for a game that plays its own.</summary>
    /// <param name="Play">The number that sending the fact returned.</param>
    /// <param name="Name">Its name in the pack.</param>
    /// <param name="Gain">A factor for its volume.</param>
    public readonly record struct SoundEvent(long Play, string Name, double Gain);

    /// <summary>A vibration.</summary>
    /// <param name="Play">The number that sending the fact returned.</param>
    /// <param name="Name">Its name in the pack.</param>
    /// <param name="Pulses">Its pattern, in milliseconds. The next vibration overwrites it, so copy what you keep.</param>
    public readonly record struct HapticEvent(long Play, string Name, ReadOnlyMemory<Pulse> Pulses);

    /// <summary>A hint to lower the game's music.</summary>
    /// <param name="Play">The number that sending the fact returned.</param>
    /// <param name="Gain">A factor for the music's volume.</param>
    /// <param name="Duration">For how many milliseconds.</param>
    public readonly record struct DuckEvent(long Play, double Gain, double Duration);
}

namespace System.Runtime.CompilerServices
{
    // Records need this type, which netstandard2.1 lacks.
    internal static class IsExternalInit;
}
