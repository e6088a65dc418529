package fallow.modulation.recording;

import fallow.modulation.signal.Iq;

/**
 * One signal, cut out of a recording.
 *
 * @param stride how many of the recording's samples each of these stands for
 * @param centre the frequency that was moved to zero, in cycles per sample of the recording
 * @param width of the signal, in cycles per sample of these
 */
record Baseband(Iq samples, double stride, double centre, double width) {
    /** The frequency in the recording of one that is found here. */
    double inRecording(double cycles) {
        return Math.IEEEremainder(centre + cycles / stride, 1);
    }

    /** Without the noise before and after the signal. */
    Baseband trimmed() {
        var power = new RunningSums(samples.length(), samples::power);
        int reach = (int) (4 / width);
        double least = 0.4 * samples.meanPower();
        int from = 0;
        int to = samples.length();
        while (from < to - 2 && Math.min(samples.power(from), power.mean(from, from + reach)) < least) {
            from++;
        }
        while (from < to - 2 && Math.min(samples.power(to - 1), power.mean(to - reach, to)) < least) {
            to--;
        }
        return new Baseband(samples.slice(from, to), stride, centre, width);
    }
}
