package dev.preflab.testing;

import org.jspecify.annotations.Nullable;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** A headless Chromium, with the few things that a rater does. */
public final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  public Browser() {
    var options = new ChromeOptions().setBinary(Shared.program("chromium"));
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--window-size=1280,900");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(Shared.program("chromedriver"))
                .build(),
            options);
  }

  public void open(String url) {
    driver.get(url);
    awaitState("asking");
  }

  public void reload() {
    driver.navigate().refresh();
    awaitState("asking");
  }

  public void press(CharSequence keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  /** Presses keys once the question on show can be answered. */
  public void answer(CharSequence keys) {
    Patience.untilTrue("the answers to be enabled", () -> find("#skip").isEnabled());
    if (!keys.isEmpty()) {
      press(keys);
    }
  }

  /** Returns the width and the height that the first match takes on the screen. */
  public Dimension size(String selector) {
    return find(selector).getSize();
  }

  /** Clicks the first match, without the scrolling that a sticky bar would get in the way of. */
  public void click(String selector) {
    Patience.untilTrue(
        selector,
        () ->
            Boolean.TRUE.equals(
                run(
                    "const found = document.querySelector(arguments[0]); return found?.checkVisibility() && !found.disabled && !found.click()",
                    selector)));
  }

  /** Says whether anything that matches can be seen. */
  public boolean shows(String selector) {
    return Boolean.TRUE.equals(
        run(
            "return [...document.querySelectorAll(arguments[0])].some(e => e.checkVisibility())",
            selector));
  }

  public WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  public @Nullable Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  /** Returns the text of all that matches, read in one go since the page may be changing. */
  public String text(String selector) {
    return String.valueOf(
        run(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent).join('\\n')",
            selector));
  }

  public void awaitText(String selector, String part) {
    Patience.untilTrue("'" + part + "' in " + selector, () -> text(selector).contains(part));
  }

  public void awaitState(String state) {
    Patience.untilTrue(
        "the state " + state, () -> state.equals(run("return document.body.dataset.state")));
  }

  @Override
  public void close() {
    driver.quit();
  }
}
