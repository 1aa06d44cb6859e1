package dev.preflab.session.log;

import dev.preflab.core.BadInputException;

/** The store could not be read or written. Nothing of the failed write was kept. */
public final class StoreException extends RuntimeException {
  private static final long serialVersionUID = 1;

  StoreException(String message, Throwable cause) {
    super(message, cause);
  }

  BadInputException asBadInput() {
    return new BadInputException(String.valueOf(getMessage()), this);
  }
}
