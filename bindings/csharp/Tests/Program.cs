// Calls all of the package, rightly and wrongly. Its argument is a folder with the test packs as bundles.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using Fanfare;

// Numbers must not follow the player's language.
var commas = (CultureInfo)CultureInfo.InvariantCulture.Clone();
commas.NumberFormat.NumberDecimalSeparator = ",";
CultureInfo.CurrentCulture = commas;

if (Environment.GetEnvironmentVariable("TOUR") is { } tour)
{
    Tour.Follow(tour);
    return;
}

string pack = Path.Join(args[0], "pack.fanfare"), game = Path.Join(args[0], "game.fanfare");
FaultsAreExceptionsThatChangeNothing();
EventsAreTypedAndThePointerChoosesActions();
MemoryOutlivesItsStage();
SlotsAndSoundReachTheGame();
FeedbackAndMeshesReachTheGame();
AFrameAllocatesNothing();
Manual.Run(game);
Console.WriteLine("passed");

static void Assert(bool holds, [CallerArgumentExpression(nameof(holds))] string what = "")
{
    if (!holds) throw new InvalidOperationException(what);
}

static void Fails<T>(string words, Action work) where T : Exception
{
    try
    {
        work();
    }
    catch (T fault) when (fault.Message.Contains(words, StringComparison.Ordinal))
    {
        return;
    }
    Assert(false, $"nothing said {words}");
}

void FaultsAreExceptionsThatChangeNothing()
{
    Fails<FanfareException>("no pack `crafts`", () => new Stage("crafts").Dispose());
    Fails<FanfareException>("bundle", () => new Stage([1, 2, 3]).Dispose());
    var stage = new Stage(File.ReadAllBytes(pack), "Maya");
    Fails<FanfareException>("`name`", () => stage.Fact("win").Send());
    Fails<FanfareException>("`name` is NaN", () => stage.Fact("win").Set("name", double.NaN));
    Fails<FanfareException>("not an input", () => stage.Fact("win").SetJson("name", "[").Send());
    Fails<FanfareException>("NUL", () => stage.Target("a\0b"));
    Fails<FanfareException>("", () => stage.Mesh(-1, 8));
    Fails<FanfareException>("`sample_rate`", () => stage.OpenSound(-1));
    Fails<FanfareException>("memory", () => stage.Restore([1, 2, 3]));
    Fails<ArgumentException>("4 bytes", () => stage.SetImage("face", [1, 2, 3, 4], 2, 2));
    Fails<ArgumentOutOfRangeException>("seconds", () => stage.Update(double.NaN));
    Fails<ArgumentOutOfRangeException>("index", () => stage.Frame.Button(0));
    Fails<InvalidOperationException>("another was begun", () =>
    {
        Fact first = stage.Fact("win");
        stage.Fact("win");
        first.Send();
    });
    Assert(stage.Frame.IsEmpty && stage.Fact("win").Set("name", "Ada").Send() == 1);
    stage.Decided += _ => stage.Dispose();
    stage.Update(0);
    Fails<ObjectDisposedException>("", () => stage.Update(0));
}

void EventsAreTypedAndThePointerChoosesActions()
{
    const string Name = "Zoë \"the\\\" 🎉";
    using var stage = new Stage(pack);
    var (seen, kinds) = (new List<object>(), new List<EventKind>());
    stage.Decided += decision => seen.Add(decision);
    stage.MarkerPassed += marker => seen.Add(marker);
    stage.Ended += ended => seen.Add(ended);
    stage.ActionChosen += action => seen.Add(action);
    stage.Left += moment => seen.Add(moment);
    stage.Announced += seen.Add;
    stage.SoundStarted += sound => seen.Add(sound.Name);
    stage.HapticStarted += haptic => seen.Add(haptic.Pulses.Span[1].At);
    stage.Traced += (kind, _) => kinds.Add(kind);

    stage.Resize(960, 640);
    stage.Fact("win").Set("name", Name).Send();
    stage.Update(0.1);
    Assert(seen.Contains(new DecisionEvent(1, "win", Form.Live, "earned", 400)));
    Assert(seen.Contains(new MarkerEvent(1, "reveal", null)) && seen.Contains("chime") && seen.Contains(200.0));
    Assert(stage.Frame.Curve("slide") == 25 && stage.Frame.Curve("other") is null);
    stage.Update(0.4);
    Assert(seen.Contains(new EndedEvent(1, "win", Ending.Finished)));
    Assert(seen.OfType<string>().Any(words => words.Contains(Name, StringComparison.Ordinal)));
    Assert(stage.Frame.ToStage(480, 320) == (960, 540) && stage.Frame.Action(1) == "home");

    Assert(!stage.Press(10, 10));
    stage.Release(630, 530);
    Assert(stage.Press(630, 530));
    stage.Release(330, 530);
    stage.Update(0);
    Assert(!kinds.Contains(EventKind.Action));
    stage.Press(630, 530);
    stage.Release(630, 530);
    stage.Update(2);
    Assert(seen.Contains(new NameEvent(1, "home")) && seen.Contains(new NameEvent(1, "win")));

    // The engine refuses an input or a field that it does not know.
    stage.Configure(true, 0.5, false, true, 0.5, true, true, 2, "de");
    stage.Move("purse", 0.5, 1e21);
    stage.Interrupt("pause");
    stage.Resume("pause");
    stage.Skip("");
    stage.Dismiss("");
    stage.Advance();
    stage.Cancel();
    stage.Input("""{"do": "look"}""");
    stage.Update(0);
    Assert(kinds.Contains(EventKind.Settings) && kinds[^1] == EventKind.Frame);
}

void MemoryOutlivesItsStage()
{
    using Stage first = new(pack), later = new(pack);
    first.Fact("win", id: "7").Set("name", "Ada").Send();
    later.Restore(first.Save());
    DecisionEvent decided = default;
    later.Decided += decision => decided = decision;
    later.Fact("win", id: "7").Set("name", "Ada").Send();
    later.Update(0);
    Assert(decided is { Form: Form.Dropped, Reason: "duplicate" });
}

void SlotsAndSoundReachTheGame()
{
    const int Center = 4 * (18 * 64 + 32);
    using var stage = new Stage(pack);
    Sound sound = stage.OpenSound(8000);
    stage.SetImage("face", [0, 255, 0, 255], 1, 1);
    stage.Fact("win").Set("name", "Ada").Set("art", "face").Send();
    short[] samples = new short[1000];
    sound.Fill(samples);
    Assert(samples[512..].Max() > 300);
    sound.Dispose();
    sound.Fill(samples);
    Assert(samples.Max() == 0);

    stage.Update(1);
    Assert(stage.Paint(64, 36)[Center..] is [0, 255, 0, 255, ..]);
    stage.ClearImage("face");
    Assert(stage.Paint(64, 36, isPremultiplied: false)[Center..] is [255, 0, 0, 127 or 128, ..]);
}

void FeedbackAndMeshesReachTheGame()
{
    using var stage = new Stage(game);
    int? index = null;
    stage.MarkerPassed += marker => index = marker.Index ?? index;
    stage.Fact("hit").Set("target", "slime").Send();
    Assert(stage.Update(0.04) == 0 && stage.Feedback.TimeScale == 0);
    Assert(stage.Update(0.06) == 0.04 && stage.Feedback.CameraX > 10 && index == 1);
    Assert(stage.Target("slime") is { Y: 40, ScaleX: 2, Flash: 0.5, Red: 1, Blue: 0 });
    Assert(stage.Target("nobody") is { Y: 0, ScaleX: 1, Flash: 0 });

    Mesh mesh = stage.Mesh(320, 180);
    Batch last = mesh.Batches[mesh.Batches.Count - 1];
    Assert(mesh.Batches[0].Plane == Plane.Behind && last.Plane == Plane.Front);
    Assert(last.FirstIndex + last.IndexCount == mesh.Indices.Length && mesh.Indices.ToArray().Max() < mesh.Vertices.Length);
}

void AFrameAllocatesNothing()
{
    using var stage = new Stage(game);
    using Sound sound = stage.OpenSound(8000);
    long events = 0, corners = 0;
    stage.Decided += _ => events++;
    stage.MarkerPassed += _ => events++;
    stage.Ended += _ => events++;
    stage.Left += _ => events++;
    long before = 0;
    Span<short> samples = stackalloc short[800];
    for (int frame = 0; frame < 200; frame++)
    {
        // By now each name has been met once.
        if (frame == 100) (before, events, corners) = (GC.GetAllocatedBytesForCurrentThread(), 0, 0);
        if (frame % 20 == 0) stage.Fact("hit").Set("target", "slime").Set("damage", frame * 0.5).Send();
        stage.Move("purse", frame, 0.25, isInWorld: true);
        stage.SetCamera(frame, 0.5);
        stage.Update(0.05);
        stage.Press(stage.Target("slime").X, stage.Feedback.CameraX);
        stage.Release(0, 0);
        sound.Fill(samples);
        Mesh mesh = stage.Mesh(160, 90);
        foreach (AtlasUpdate update in mesh.Updates) Assert(update.Rgba.Length > 0);
        foreach (Batch batch in mesh.Batches) corners += mesh.Indices.Slice(batch.FirstIndex, batch.IndexCount).Length;
    }
    long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
    Assert(allocated == 0 && events >= 20 && corners > 0, $"{allocated} bytes, for {events} events and {corners} corners");
}
