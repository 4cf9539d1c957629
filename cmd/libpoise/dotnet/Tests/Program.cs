using System;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace Poise.Tests
{
    /// <summary>Marks a static method as a test.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class TestAttribute : Attribute
    {
    }

    /// <summary>The binding's tests, and the hosts that other checks run. Run it from the top of the repository.</summary>
    internal static class Program
    {
        private const string Usage = @"usage:
  test FOLDER [NAME]          runs the tests; FOLDER has the NAME.poise files that .ci/dotnet compiles
  patrol CHARACTER            prints the hashes of examples/c/patrol.scenario.yaml
  crowd CHARACTER COUNT MODE  is the C# side of BenchmarkCrowd
  api                         prints what compat records";

        /// <summary>Where the compiled characters are.</summary>
        public static string CompiledFolder { get; private set; } = "";

        private static int Main(string[] args)
        {
            switch (args.FirstOrDefault(), args.Length)
            {
                case ("test", 2 or 3):
                    CompiledFolder = args[1];
                    return RunTests(args.ElementAtOrDefault(2) ?? "");
                case ("patrol", 2):
                    Patrol.Run(args[1]);
                    return 0;
                case ("crowd", 4):
                    CrowdBenchmark.Run(args[1], int.Parse(args[2], CultureInfo.InvariantCulture), args[3]);
                    return 0;
                case ("api", 1):
                    ApiFacts.Print();
                    return 0;
                default:
                    Console.Error.WriteLine(Usage);
                    return 2;
            }
        }

        private static int RunTests(string only)
        {
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .SelectMany(type => type.GetMethods())
                .Where(method => method.IsDefined(typeof(TestAttribute)) && method.Name.Contains(only, StringComparison.Ordinal))
                .ToArray();

            int failures = 0;
            foreach (MethodInfo test in tests)
            {
                try
                {
                    test.Invoke(null, null);
                }
                catch (TargetInvocationException failure)
                {
                    failures++;
                    Console.Error.WriteLine($"{test.Name}: {failure.InnerException}");
                }
            }
            Console.WriteLine($"{tests.Length} tests, {failures} failed");
            return tests.Length > 0 && failures == 0 ? 0 : 1;
        }
    }
}
