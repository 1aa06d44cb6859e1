package dev.preflab.labelling;

import dev.preflab.core.Seeds;
import dev.preflab.labelling.desk.Desk;
import dev.preflab.labelling.server.Address;
import dev.preflab.labelling.server.PageContent;
import dev.preflab.labelling.server.PageServer;
import dev.preflab.session.Session;
import dev.preflab.session.log.LabelStore;

/** A session while it is being served. */
public final class Page implements AutoCloseable {
  private final Desk desk;
  private final PageServer server;
  private final String token;

  public Page(
      Session session, LabelStore store, Address address, PageContent content, Seeds seeds) {
    token = store.token();
    desk = new Desk(session, store, content.views(), seeds);
    try {
      server = new PageServer(address, token, desk, content);
    } catch (RuntimeException e) {
      desk.close();
      throw e;
    }
  }

  /** Returns the page's address, which holds the token. */
  public String url() {
    return server.url();
  }

  public String token() {
    return token;
  }

  public Desk desk() {
    return desk;
  }

  /** Takes no more answers. */
  @Override
  public void close() {
    server.close();
    desk.close();
  }
}
