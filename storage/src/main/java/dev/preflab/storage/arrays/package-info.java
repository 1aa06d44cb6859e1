/** Arrays of numbers in npz and HDF5 files, and the tables of floats that they are read into. */
@NullMarked
package dev.preflab.storage.arrays;

import org.jspecify.annotations.NullMarked;
