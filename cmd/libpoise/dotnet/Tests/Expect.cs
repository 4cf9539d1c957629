using System;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Poise.Tests
{
    /// <summary>Assertions. Each takes its line, since Mono's traces have none.</summary>
    internal static class Expect
    {
        public static void True(bool holds, string what = "it is false", [CallerLineNumber] int line = 0)
        {
            if (!holds)
            {
                throw new InvalidOperationException($"line {line}: {what}");
            }
        }

        public static void Equal<T>(T want, T got, [CallerLineNumber] int line = 0) =>
            True(EqualityComparer<T>.Default.Equals(want, got), $"want {want}, got {got}", line);

        public static void Has(string words, string text, [CallerLineNumber] int line = 0) =>
            True(text.Contains(words, StringComparison.Ordinal), $"want \"{words}\" in: {text}", line);

        public static void Near(double want, double got, double within = 1e-4, [CallerLineNumber] int line = 0) =>
            True(Math.Abs(want - got) <= within, $"want {want}, got {got}", line);

        public static void Near(Vector3 want, Vector3 got, double within = 1e-4, [CallerLineNumber] int line = 0) =>
            True(Vector3.Distance(want, got) <= within, $"want {want}, got {got}", line);

        public static void Near(Matrix4x4 want, Matrix4x4 got, double within = 1e-4, [CallerLineNumber] int line = 0)
        {
            foreach (float difference in MemoryMarshal.Cast<Matrix4x4, float>(new[] { want - got }.AsSpan()))
            {
                True(Math.Abs(difference) <= within, $"want {want}, got {got}", line);
            }
        }

        public static void SameBits<T>(ReadOnlySpan<T> want, ReadOnlySpan<T> got, [CallerLineNumber] int line = 0)
            where T : struct =>
            True(!want.IsEmpty && MemoryMarshal.AsBytes(want).SequenceEqual(MemoryMarshal.AsBytes(got)), "the bits differ", line);

        public static T Throws<T>(Action action, [CallerLineNumber] int line = 0)
            where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                return thrown;
            }
            throw new InvalidOperationException($"line {line}: want {typeof(T).Name}, got nothing");
        }

        public static PoiseException Fails(ErrorCode code, string words, Action action, [CallerLineNumber] int line = 0)
        {
            PoiseException thrown = Throws<PoiseException>(action, line);
            Has(words, thrown.Message, line);
            Equal(code, thrown.Code, line);
            return thrown;
        }
    }
}
