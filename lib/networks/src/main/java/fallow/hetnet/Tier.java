package fallow.hetnet;

import fallow.input.Require;

/**
 * One class of station. At d metres, d ≥ 1, a user receives powerDbm − lossAt1mDb − lossPerDecadeDb·log₁₀ d.
 *
 * @param radiusMetres how far away it serves users; its interference has no such limit
 * @param powerDbm its power on each channel that it has granted
 */
public record Tier(double radiusMetres, double powerDbm, double lossAt1mDb, double lossPerDecadeDb) {
    public Tier {
        Require.between("radiusMetres", radiusMetres, 1, 100_000);
        Require.between("powerDbm", powerDbm, -50, 80);
        Require.between("lossAt1mDb", lossAt1mDb, 0, 200);
        Require.between("lossPerDecadeDb", lossPerDecadeDb, 0, 100);
    }

    public double receivedDbm(double metres) {
        return powerDbm - lossAt1mDb - lossPerDecadeDb * StrictMath.log10(Math.max(1, metres));
    }
}
