# Rscript constrained-peers.R samples.json baseline.json SUITE: the error of mgcv's cyclic spline, or of scam's
# increasing one, with 10 knots (their default) and with 20.
suppressMessages(library(jsonlite))
arguments <- commandArgs(trailingOnly = TRUE)

fitCyclic <- function(x, y, k, family) {
  mgcv::gam(y ~ s(x, bs = "cc", k = k), knots = list(x = c(0, 1)), method = "REML")
}
fitIncreasing <- function(x, y, k, family) scam::scam(y ~ s(x, bs = "mpi", k = k), family = family)
fit <- if (arguments[3] == "period") fitCyclic else fitIncreasing

errorOf <- function(sample, k, family) {
  tryCatch({
    model <- suppressWarnings(fit(sample$x, sample$y, min(k, length(unique(sample$x))), family))
    mean((predict(model, data.frame(x = sample$at), type = "response") - sample$truth)^2)
  }, error = function(e) NA)
}

scoreScenario <- function(samples, id) {
  family <- switch(sub("-.*", "", id), binomial = binomial(), poisson = poisson(), gaussian())
  lapply(c(k10 = 10, k20 = 20), function(k) {
    errors <- sapply(samples, errorOf, k, family)
    list(mse = signif(mean(errors, na.rm = TRUE), 6), failures = sum(is.na(errors)))
  })
}

scenarios <- read_json(arguments[1], simplifyVector = TRUE, simplifyDataFrame = FALSE)
write_json(Map(scoreScenario, scenarios, names(scenarios)), arguments[2], auto_unbox = TRUE, digits = NA)
