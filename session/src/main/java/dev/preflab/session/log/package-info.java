/** Questions and answers, in memory or in a folder's SQLite file. */
@NullMarked
package dev.preflab.session.log;

import org.jspecify.annotations.NullMarked;
