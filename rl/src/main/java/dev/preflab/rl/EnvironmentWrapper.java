package dev.preflab.rl;

/** An environment that takes over another, and changes its steps or how they are seen. */
public abstract class EnvironmentWrapper implements Environment {
  protected final Environment inner;

  protected EnvironmentWrapper(Environment inner) {
    this.inner = inner;
  }

  @Override
  public final int copies() {
    return inner.copies();
  }

  @Override
  public final int timeLimit() {
    return inner.timeLimit();
  }

  @Override
  public final void close() {
    inner.close();
  }
}
