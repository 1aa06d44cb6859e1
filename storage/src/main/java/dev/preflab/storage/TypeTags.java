package dev.preflab.storage;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.preflab.nn.ConvolutionWeights;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.ImageBranchWeights;
import dev.preflab.preferences.formula.FormulaReward;
import dev.preflab.preferences.formula.Product;
import dev.preflab.preferences.formula.Unit;
import dev.preflab.preferences.model.NetworkReward;
import dev.preflab.rl.ActionSpace;

/** The stored names of types whose modules know nothing of JSON. They must never change. */
final class TypeTags {
  private TypeTags() {}

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
  @JsonSubTypes({
    @JsonSubTypes.Type(value = DenseWeights.class, name = "dense"),
    @JsonSubTypes.Type(value = ConvolutionWeights.class, name = "convolution"),
    @JsonSubTypes.Type(value = ImageBranchWeights.class, name = "image-branch")
  })
  interface Layers {}

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
  @JsonSubTypes({
    @JsonSubTypes.Type(value = NetworkReward.class, name = "networks"),
    @JsonSubTypes.Type(value = FormulaReward.class, name = "formula")
  })
  interface Rewards {}

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
  @JsonSubTypes({
    @JsonSubTypes.Type(value = Product.class, name = "pattern"),
    @JsonSubTypes.Type(value = Unit.class, name = "unit")
  })
  interface Signals {}

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
  @JsonSubTypes({
    @JsonSubTypes.Type(value = ActionSpace.Discrete.class, name = "discrete"),
    @JsonSubTypes.Type(value = ActionSpace.Continuous.class, name = "continuous"),
    @JsonSubTypes.Type(value = ActionSpace.None.class, name = "none")
  })
  interface Actions {}
}
