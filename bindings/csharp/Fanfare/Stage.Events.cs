using System;

namespace Fanfare;

public sealed unsafe partial class Stage
{
    private Pulse[] pulses = new Pulse[16];

    /// <summary>The arbiter judged a fact.</summary>
    public event Action<DecisionEvent>? Decided;

    /// <summary>A beat or a marker was passed.</summary>
    public event Action<MarkerEvent>? MarkerPassed;

    /// <summary>The player chose an action.</summary>
    public event Action<NameEvent>? ActionChosen;

    /// <summary>A live moment is over, though its settled frame may stay.</summary>
    public event Action<EndedEvent>? Ended;

    /// <summary>The moment of that name has left the stage.</summary>
    public event Action<NameEvent>? Left;

    /// <summary>Words for a screen reader. Each is a new string.</summary>
    public event Action<string>? Announced;

    /// <summary>A sound starts. A <see cref="Sound"/> plays it unasked.</summary>
    public event Action<SoundEvent>? SoundStarted;

    /// <summary>A vibration starts.</summary>
    public event Action<HapticEvent>? HapticStarted;

    /// <summary>The game's music should be lowered.</summary>
    public event Action<DuckEvent>? Ducked;

    /// <summary>The sounds, haptics and duck of that play should stop. For play 0, all sound should.</summary>
    public event Action<long>? Silenced;

    /// <summary>Every event, also stale ones, with its JSON. Each is a new string.</summary>
    public event Action<EventKind, string>? Traced;

    private void RaiseEvents()
    {
        // A handler may dispose of the stage.
        for (RawEvent* raw; !handle.IsClosed && (raw = Native.fanfare_poll(handle)) != null;)
        {
            EventKind kind = raw->Kind;
            string? json = Traced is null ? null : Strings.Read(raw->Json);
            if (!raw->IsStale) Raise(raw);
            if (json is not null) Traced?.Invoke(kind, json);
        }
    }

    private void Raise(RawEvent* raw)
    {
        long play = raw->Play;
        switch (raw->Kind)
        {
            case EventKind.Decision:
                Decided?.Invoke(new(play, strings.Name(raw->Text), Choice<Form>(raw->Form), strings.Name(raw->Reason), raw->Duration));
                break;
            case EventKind.Marker:
                MarkerPassed?.Invoke(new(play, strings.Name(raw->Text), raw->Index < 0 ? null : (int)raw->Index));
                break;
            case EventKind.Action:
                ActionChosen?.Invoke(new(play, strings.Name(raw->Text)));
                break;
            case EventKind.Ended:
                Ended?.Invoke(new(play, strings.Name(raw->Text), Choice<Ending>(raw->How)));
                break;
            case EventKind.Left:
                Left?.Invoke(new(play, strings.Name(raw->Text)));
                break;
            case EventKind.Announce:
                Announced?.Invoke(Strings.Read(raw->Text));
                break;
            case EventKind.Sound:
                SoundStarted?.Invoke(new(play, strings.Name(raw->Text), raw->Gain));
                break;
            case EventKind.Haptic:
                HapticStarted?.Invoke(new(play, strings.Name(raw->Text), CopyPulses(raw)));
                break;
            case EventKind.Duck:
                Ducked?.Invoke(new(play, raw->Gain, raw->Duration));
                break;
            case EventKind.Silence:
                Silenced?.Invoke(play);
                break;
        }
    }

    private ReadOnlyMemory<Pulse> CopyPulses(RawEvent* raw)
    {
        int count = (int)raw->PulseCount;
        if (count > pulses.Length) pulses = new Pulse[count];
        for (int i = 0; i < count; i++) pulses[i] = *raw->Pulses[i];
        return pulses.AsMemory(0, count);
    }

    private T Choice<T>(byte* word) where T : struct, Enum
    {
        string name = strings.Name(word);
        foreach (var (known, value) in Choices<T>.All)
        {
            if (known.Equals(name, StringComparison.OrdinalIgnoreCase)) return value;
        }
        return default;
    }

    // Enum.Parse allocates on Mono.
    private static class Choices<T> where T : struct, Enum
    {
        public static readonly (string, T)[] All = Array.ConvertAll((T[])Enum.GetValues(typeof(T)), value => (value.ToString(), value));
    }
}
