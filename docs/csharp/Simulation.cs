// Owns a gw_simulation, and lets it call C# in a way that suits IL2CPP: through static methods and a GCHandle.
using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;
using AOT;
using static Gridwright.Native;

namespace Gridwright
{
    public sealed class Simulation : IDisposable
    {
        // The library keeps pointers to these, so the collector must never take them.
        static readonly Function function = OnCall;
        static readonly Writer writer = OnWrite;

        public readonly SimulationHandle Handle;

        readonly Dictionary<string, Func<Call, string>> functions = new Dictionary<string, Func<Call, string>>();
        GCHandle self;
        IntPtr answer; // It has to outlast the callback.
        Stream recording;

        Simulation(SimulationHandle handle)
        {
            Handle = handle;
            self = GCHandle.Alloc(this);
        }

        // In Unity, pass a TextAsset's bytes.
        public static Simulation Create(byte[] scenario)
        {
            Check(gw_simulation_create(scenario, (UIntPtr)scenario.Length, out var handle));
            return new Simulation(handle);
        }

        public static Simulation Load(byte[] save)
        {
            Check(gw_simulation_load(save, (UIntPtr)save.Length, out var handle));
            return new Simulation(handle);
        }

        public byte[] Save()
        {
            Check(gw_simulation_save(Handle, out var bytes, out var size));
            return Copy(bytes, size);
        }

        public ulong Hash()
        {
            Check(gw_simulation_hash(Handle, out var hash));
            return hash;
        }

        // The function gives JSON, or null. An exception in it becomes an Error in the script.
        public void Define(string name, Func<Call, string> body)
        {
            Check(gw_simulation_define(Handle, name, function, GCHandle.ToIntPtr(self)));
            functions[name] = body;
        }

        public void Record(Stream stream)
        {
            recording = stream;
            Check(gw_simulation_record(Handle, writer, GCHandle.ToIntPtr(self)));
        }

        // Gives what happened. Read the events' texts before the next tick.
        public Event[] Tick(double seconds = 0)
        {
            Check(gw_simulation_tick(Handle, seconds));
            Check(gw_simulation_events(Handle, out var first, out var count));
            var events = new Event[(int)count];
            for (int i = 0; i < events.Length; ++i) events[i] = At<Event>(first, i);
            return events;
        }

        public void Dispose()
        {
            if (!self.IsAllocated) return;
            Check(gw_simulation_destroy(Handle));
            Marshal.FreeCoTaskMem(answer);
            self.Free();
        }

        static byte[] Copy(IntPtr bytes, UIntPtr size)
        {
            var copy = new byte[(int)size];
            Marshal.Copy(bytes, copy, 0, copy.Length);
            return copy;
        }

        // No exception may leave a callback, since it would unwind through native code.
        [MonoPInvokeCallback(typeof(Function))]
        static Status OnCall(IntPtr user, ref Call call, ref IntPtr answer)
        {
            var own = (Simulation)GCHandle.FromIntPtr(user).Target;
            var status = Status.Ok;
            string text;
            try { text = own.functions[Text(call.Function)](call); }
            catch (Exception error) { text = error.Message; status = Status.Failed; }
            Marshal.FreeCoTaskMem(own.answer);
            answer = own.answer = text == null ? IntPtr.Zero : Marshal.StringToCoTaskMemUTF8(text);
            return status;
        }

        [MonoPInvokeCallback(typeof(Writer))]
        static void OnWrite(IntPtr user, IntPtr bytes, UIntPtr size)
        {
            var own = (Simulation)GCHandle.FromIntPtr(user).Target;
            try
            {
                own.recording?.Write(Copy(bytes, size), 0, (int)size);
                own.recording?.Flush();
            }
            catch (Exception error)
            {
                own.recording = null; // What was written still replays.
                Console.Error.WriteLine("The recording has stopped: " + error.Message);
            }
        }
    }
}
