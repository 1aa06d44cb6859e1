package dev.preflab.app;

/** Makes the incubating Vector API available without the warning that its flag would print. */
final class VectorModule {
  private VectorModule() {}

  /** Uses the JDK's internal loader, which the jar's manifest exports to this program. */
  static void load() {
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, "jdk.incubator.vector");
    } catch (ReflectiveOperationException e) {
      // The flag may still have loaded it; if not, the kernels say that they are scalar, and why.
    }
  }
}
