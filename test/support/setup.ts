import fc from "fast-check";

// Seeded, so that a failure repeats. FUZZ_SEED and FUZZ_RUNS make a longer or a different run.
fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 7341), numRuns: Number(process.env.FUZZ_RUNS ?? 100) });
