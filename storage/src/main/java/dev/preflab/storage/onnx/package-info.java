/** Networks and rewards as ONNX files. */
@NullMarked
package dev.preflab.storage.onnx;

import org.jspecify.annotations.NullMarked;
