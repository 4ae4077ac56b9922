// Declares a part of gridwright.h for C#. The other functions follow the same patterns, which docs/c.md lists.
using System;
using System.Runtime.InteropServices;

namespace Gridwright
{
    public enum Status { Ok, BadHandle, BadArgument, BadData, Busy, NoMemory, Failed }
    public enum Diagonal { Never, NoCornerCutting, OneCorner, Always }
    public enum StepCost { Mean, Enter }
    public enum Outcome { Found, Partial, None }

    public enum EventKind
    {
        Log, Error, Message, Agent, Entered, Exited, Spawned, Removed, Speech, Sound, Door, Terrain, ObjectRemoved,
        ActionCancelled, Ended
    }

    // A struct's members are laid out in order, as in C.
    public struct MapHandle { public ulong Id; }
    public struct PathfinderHandle { public ulong Id; }
    public struct SimulationHandle { public ulong Id; }
    public struct Cell { public int X, Y; }
    public struct Point { public float X, Y; }

    public struct Path
    {
        public IntPtr Cells, Reason;
        public double Cost;
        public long Expanded;
        public int Count;
        public Outcome Outcome;
    }

    public struct Event
    {
        public IntPtr Name, Text;
        public Point Position;
        public uint Agent, Number;
        public EventKind Kind;
    }

    public struct Call
    {
        public IntPtr Function, Arguments;
        public uint Agent, Action;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate Status Function(IntPtr user, ref Call call, ref IntPtr answer);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void Writer(IntPtr user, IntPtr bytes, UIntPtr size);

    public static class Native
    {
        const string Library = "gridwright";
        const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

        public static void Check(Status status)
        {
            if (status != Status.Ok) throw new InvalidOperationException(Text(gw_last_error()));
        }

        // Text comes back as an IntPtr, because the marshaller would free a string.
        public static string Text(IntPtr text) => Marshal.PtrToStringUTF8(text);

        public static T At<T>(IntPtr array, int index) => Marshal.PtrToStructure<T>(array + index * Marshal.SizeOf<T>());

        [DllImport(Library)] static extern IntPtr gw_last_error();

        [DllImport(Library)] public static extern Status gw_map_create(
            int width, int height, float[] costs, Diagonal diagonal, StepCost stepCost, out MapHandle map);
        [DllImport(Library)] public static extern Status gw_map_destroy(MapHandle map);
        [DllImport(Library)] public static extern Status gw_pathfinder_create(
            MapHandle map, [MarshalAs(Utf8)] string algorithm, out PathfinderHandle pathfinder);
        [DllImport(Library)] public static extern Status gw_pathfinder_destroy(PathfinderHandle pathfinder);
        [DllImport(Library)] public static extern Status gw_pathfinder_find(
            PathfinderHandle pathfinder, Cell start, Cell goal, uint flags, out Path path);

        [DllImport(Library)] public static extern Status gw_simulation_create(
            byte[] text, UIntPtr size, out SimulationHandle simulation);
        [DllImport(Library)] public static extern Status gw_simulation_destroy(SimulationHandle simulation);
        [DllImport(Library)] public static extern Status gw_simulation_tick(SimulationHandle simulation, double seconds);
        [DllImport(Library)] public static extern Status gw_simulation_hash(SimulationHandle simulation, out ulong hash);
        [DllImport(Library)] public static extern Status gw_simulation_find_agent(
            SimulationHandle simulation, [MarshalAs(Utf8)] string name, out uint agent);
        [DllImport(Library)] public static extern Status gw_simulation_events(
            SimulationHandle simulation, out IntPtr events, out UIntPtr count);
        [DllImport(Library)] public static extern Status gw_simulation_set_pose(
            SimulationHandle simulation, uint agent, Point position, Point heading);
        [DllImport(Library)] public static extern Status gw_simulation_define(
            SimulationHandle simulation, [MarshalAs(Utf8)] string name, Function function, IntPtr user);
        [DllImport(Library)] public static extern Status gw_simulation_finish_action(
            SimulationHandle simulation, uint action, [MarshalAs(Utf8)] string json);
        [DllImport(Library)] public static extern Status gw_simulation_save(
            SimulationHandle simulation, out IntPtr bytes, out UIntPtr size);
        [DllImport(Library)] public static extern Status gw_simulation_load(
            byte[] bytes, UIntPtr size, out SimulationHandle simulation);
        [DllImport(Library)] public static extern Status gw_simulation_record(
            SimulationHandle simulation, Writer writer, IntPtr user);
    }
}

#if !UNITY_5_3_OR_NEWER
namespace AOT
{
    // Unity has this attribute. It tells IL2CPP to compile a method so that native code can call it.
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) {}
    }
}
#endif
