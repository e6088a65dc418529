package fallow.modulation.dataset;

import fallow.input.BadInputException;
import fallow.input.FileSort;
import fallow.input.Json;
import fallow.measurement.array.StoredArray;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/** Refusals of labelled sets that are not read, each with the lines that convert it. */
final class Conversions {
    private static final String PICKLE = """
            it is a pickle, which can run any code as it loads. If you trust it, convert it in Python (these lines suit RadioML 2016):
            import pickle, numpy as np; d = pickle.load(open(%s, "rb"), encoding="latin1")
            np.savez("set.npz", X=np.concatenate(list(d.values())), y=[k[0] for k in d for _ in d[k]], snr=[k[1] for k in d for _ in d[k]])""";

    private static final String GROUPS = """
            its signals are in groups, not in the arrays X and y. Convert it in Python (these lines suit TorchSig's sets of one signal a block):
            import h5py, numpy as np; f = h5py.File(%s)
            %s
            np.savez("set.npz", X=[x[()] for x, m in s], y=[m["class_name"][()] for x, m in s], snr=[m["snr_db"][()] for x, m in s])""";
    private static final String GROUP_FOR_EACH_SIGNAL = "s = [(g[\"data\"], g[\"metadata/0\"]) for g in f.values()]";
    private static final String GROUP_FOR_EACH_FIELD = """
            keys = [i[()] for i in f["index"].values()]; parts = f["component_signals"]
            s = [(f["data"][k], f["metadata"][parts[k][0] if k in parts else k]) for k in keys]""";

    private static final String NAMES = "it needs the arrays X, of blocks, and y, of their classes; it has %s. ";
    private static final String IN_PYTHON = """
            Save it again in Python, with the right names in place of these guesses:
            import %s; f = %s(%s)
            np.savez("set.npz", X=f[%s], y=f[%s])""";
    private static final String IN_MATLAB = """
            Save it again in MATLAB, with the right names in place of these guesses:
            s = load(%s); X = s.%s; y = cellstr(string(s.%s)); save('converted.mat', 'X', 'y', '-v7.3')""";

    private Conversions() {}

    static BadInputException ofPickle(Path file) {
        return new BadInputException(PICKLE.formatted(quoted(file)));
    }

    /** Of a file that lacks X or y. */
    static BadInputException ofLayout(Path file, List<StoredArray> arrays) throws IOException {
        String sort = FileSort.byHeader(file).orElse("");
        List<String> names = arrays.stream().map(StoredArray::name).toList();
        boolean matlab = sort.equals(FileSort.MATLAB) || file.toString().endsWith(".mat");
        if (arrays.isEmpty() || sort.equals(FileSort.NPY)) {
            return new BadInputException("it is no set of blocks with their classes, in .npz, .mat, HDF5 or SigMF;"
                    + " save both with numpy.savez(\"set.npz\", X=X, y=y)");
        } else if (!matlab && sort.equals(FileSort.HDF5) && arrays.stream().allMatch(array -> array.size() == 1)) {
            return new BadInputException(GROUPS.formatted(
                    quoted(file), names.contains("index") ? GROUP_FOR_EACH_FIELD : GROUP_FOR_EACH_SIGNAL));
        }
        StoredArray blocks =
                arrays.stream().max(Comparator.comparingLong(StoredArray::size)).orElseThrow();
        String labels = names.stream()
                .filter(name -> name.matches("(?i)y.*|.*(label|class|mod|target).*") && !name.equals(blocks.name()))
                .findFirst()
                .orElse("labels");
        boolean numpy = sort.equals(FileSort.NPZ);
        return new BadInputException(NAMES.formatted(arrays.stream().limit(10).toList())
                + (matlab
                        ? IN_MATLAB.formatted(quoted(file), blocks.name(), labels)
                        : IN_PYTHON.formatted(
                                numpy ? "numpy as np" : "h5py, numpy as np",
                                numpy ? "np.load" : "h5py.File",
                                quoted(file),
                                quoted(blocks.name()),
                                quoted(labels))));
    }

    private static String quoted(Object text) {
        return Json.tree(text.toString()).toString();
    }
}
