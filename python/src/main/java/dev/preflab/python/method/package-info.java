/** Methods written in Python, which propose the questions, learn the reward, or do both. */
@NullMarked
package dev.preflab.python.method;

import org.jspecify.annotations.NullMarked;
