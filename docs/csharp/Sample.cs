// Does what ../c-sample/main.c does. In Unity, the body of the loop in Play belongs in FixedUpdate.
//
//     mcs -out:Sample.exe *.cs
//     mono Sample.exe ../c-sample/sentry.gridwright sentry.gwrun
using System;
using System.IO;
using Gridwright;
using static Gridwright.Native;

sealed class Sample
{
    uint animation; // The action that is playing, or 0.
    int framesLeft;

    static void FindPath()
    {
        float[] costs = {1, 0, 1, 1, 0, 1, 1, 3, 1};
        Check(gw_map_create(3, 3, costs, Diagonal.Never, StepCost.Enter, out var map));
        Check(gw_pathfinder_create(map, null, out var pathfinder));
        Check(gw_pathfinder_find(pathfinder, new Cell(), new Cell {X = 2}, 0, out var path));
        Console.Write($"a path of cost {path.Cost}:");
        for (int i = 0; i < path.Count; ++i)
        {
            var cell = At<Cell>(path.Cells, i);
            Console.Write($" {cell.X},{cell.Y}");
        }
        Console.WriteLine();
        Check(gw_pathfinder_destroy(pathfinder));
        Check(gw_map_destroy(map));
    }

    // An action only begins here. The game's loop finishes it.
    string Animate(Call call)
    {
        Console.WriteLine($"the game plays {Text(call.Arguments)}");
        animation = call.Action;
        framesLeft = 20;
        return null;
    }

    void Play(Simulation simulation)
    {
        Check(gw_simulation_find_agent(simulation.Handle, "hero", out var hero));
        for (int frame = 1; frame <= 150; ++frame)
        {
            Check(gw_simulation_set_pose(simulation.Handle, hero, new Point {X = frame / 16f, Y = 1}, new Point {X = 1}));
            if (animation != 0 && --framesLeft == 0)
            {
                Check(gw_simulation_finish_action(simulation.Handle, animation, null));
                animation = 0;
            }
            foreach (var e in simulation.Tick())
            {
                if (e.Kind == EventKind.Entered) Console.WriteLine($"the {Text(e.Text)} enters {Text(e.Name)}");
                if (e.Kind == EventKind.Error) Console.WriteLine($"error: {Text(e.Text)}");
            }
        }
    }

    static int Main(string[] arguments)
    {
        if (arguments.Length != 2)
        {
            Console.Error.WriteLine("Usage: Sample.exe SCENARIO RECORDING");
            return 1;
        }
        FindPath();
        var game = new Sample();
        using (var recording = File.Create(arguments[1]))
        using (var simulation = Simulation.Create(File.ReadAllBytes(arguments[0])))
        {
            simulation.Define("isFriend", call => "true");
            simulation.Define("animate", game.Animate);
            simulation.Record(recording);
            simulation.Tick();
            game.Play(simulation);
            using (var loaded = Simulation.Load(simulation.Save()))
                Console.WriteLine("the loaded game is " + (loaded.Hash() == simulation.Hash() ? "the same" : "different"));
            Console.WriteLine($"hash {simulation.Hash():x16}");
        }
        return 0;
    }
}
