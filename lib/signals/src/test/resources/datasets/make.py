"""Writes this folder's files with the usual libraries: the same numbers in each layout that users save."""

import h5py
import hdf5storage
import numpy as np
import scipy.io

block = np.arange(6)
z = (block[:, None] + np.arange(8) / 8) - 1j * (block[:, None] + 1)
rows = np.stack([z.real, z.imag], axis=1)
pairs = rows.transpose(0, 2, 1)
y = 2 - block % 3
names = np.array(["a", "b", "ç"])[y]
snr = 2 * block - 4

np.savez("rows.npz", X=rows.astype("f4"), y=names, snr=snr)
np.savez("pairs-fortran.npz", x=np.asfortranarray(pairs).astype(">f8"), Y=np.eye(3, dtype=bool)[y], SNR=snr / 1)
np.savez_compressed("complex.npz", X=z.astype("c8"), y=y.astype("u1"), snr=snr.astype("i1"))
np.savez("half.npz", X=rows.astype("f2"), y=np.char.encode(names), snr=snr.astype("i2"))
with h5py.File("radioml.hdf5", "w") as file:
    file.update(X=pairs.astype("f4"), Y=np.eye(3, dtype="i8")[y], Z=snr[:, None])
with h5py.File("chunked.h5", "w", userblock_size=512) as file:
    file.create_dataset("X", data=z, chunks=(4, 3), compression="gzip")
    file.update(y=names.tolist(), snr=snr)
with h5py.File("fletcher.h5", "w") as file:
    file.create_dataset("X", data=rows.astype("f4"), chunks=(4, 1, 5), shuffle=True, fletcher32=True)
    file.create_dataset("y", data=y.astype("u1"), chunks=(3,), compression="lzf", fletcher32=True)
    file.update(snr=snr)
with h5py.File("groups.h5", "w") as file:
    file.update({"0/data": z[0], "0/metadata/0/class_name": "a"})

# hdf5storage writes MATLAB's version 7.3, in which the axes are reversed.
cells = names.astype(object)[:, None]
hdf5storage.savemat(
    "first-7.3.mat", {"X": rows, "y": y[:, None] / 1, "snr": snr[:, None] / 1}, store_python_metadata=False
)
hdf5storage.savemat("last-7.3.mat", {"X": z.T, "y": cells, "snr": snr / 1}, store_python_metadata=False)
scipy.io.savemat("cells.mat", {"X": rows.T[:, None], "y": cells, "snr": snr}, do_compression=True)
scipy.io.savemat("letters.mat", {"X": z.astype("c8"), "y": names, "snr": snr})

# One signal, whose sample n is (n - j·(n + 1)) / 128.
n = np.arange(20)
signal = (n - 1j * (n + 1)) / 128
np.save("signal.npy", signal)
np.save("signal-rows.npy", np.stack([signal.real, signal.imag]).astype(">f4"))
np.save("signal-columns.npy", (np.stack([signal.real, signal.imag], axis=1) * 32768).astype("i2"))
np.save("signal-in-turn.npy", (signal.view("f8") * 128).astype("i1"))
scipy.io.savemat("signal.mat", {"t": n / 1, "x": signal, "Fs": 48000}, do_compression=True)
hdf5storage.savemat("signal-7.3.mat", {"x": signal[:, None], "fs": 48000.0}, store_python_metadata=False)
