package dev.preflab.core;

/** This release's number. */
public final class Version {
  public static final String NUMBER = "0.2.0";

  private Version() {}
}
