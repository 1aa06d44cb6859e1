/**
 * Arrays of numbers in npz, HDF5, Parquet and Arrow files, and the tables that they are read into.
 */
@NullMarked
package dev.preflab.storage.arrays;

import org.jspecify.annotations.NullMarked;
