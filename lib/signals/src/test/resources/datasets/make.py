"""Writes this folder's files, with NumPy and h5py: the same six blocks in each layout that users save."""

import h5py
import numpy as np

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
