# Rscript peers.R samples.json baseline.json: the error of nine smoothers on every scenario's samples.
suppressMessages({
  library(jsonlite)
  library(KernSmooth)
  library(lokern)
  library(mgcv)
  library(np)
})
options(np.messages = FALSE)

gamOf <- function(basis, knots) function(x, y, at) {
  k <- min(knots, length(unique(x)) - 1)
  predict(gam(y ~ s(x, bs = basis, k = k), method = "REML"), data.frame(x = at), se.fit = TRUE)
}
interpolated <- function(curve, at) list(fit = approx(curve, xout = at, rule = 2, ties = mean)$y)

peers <- list(
  dpill = function(x, y, at) interpolated(locpoly(x, y, bandwidth = dpill(x, y)), at),
  lscv = function(x, y, at) {
    list(fit = fitted(npreg(npregbw(xdat = x, ydat = y, regtype = "ll", nmulti = 1), txdat = x, tydat = y, exdat = at)))
  },
  glkerns = function(x, y, at) list(fit = glkerns(x, y, x.out = at, x.inOut = FALSE)$est),
  lokerns = function(x, y, at) list(fit = lokerns(x, y, x.out = at, x.inOut = FALSE)$est),
  smooth.spline = function(x, y, at) list(fit = predict(smooth.spline(x, y), at)$y),
  gam.cs = gamOf("cs", 10),
  gam.k40 = gamOf("tp", 40),
  loess = function(x, y, at) list(fit = predict(loess(y ~ x, surface = "direct"), data.frame(x = at))),
  lowess = function(x, y, at) interpolated(lowess(x, y, f = 0.3), at)
)

scoreSample <- function(sample, peer) {
  curve <- tryCatch(suppressWarnings(peer(sample$x, sample$y, sample$at)), error = function(e) list(fit = NA))
  error <- curve$fit - sample$truth
  half <- if (is.null(curve$se.fit)) NA else qnorm(0.975) * curve$se.fit
  c(mse = mean(error^2), coverage = mean(abs(error) <= half), width = mean(2 * half))
}

scorePeer <- function(peer, samples) {
  scores <- sapply(samples, scoreSample, peer)
  means <- signif(rowMeans(scores, na.rm = TRUE), 6)
  c(as.list(means[is.finite(means)]), failures = sum(!is.finite(scores["mse", ])))
}

paths <- commandArgs(trailingOnly = TRUE)
scenarios <- read_json(paths[1], simplifyVector = TRUE, simplifyDataFrame = FALSE)
baseline <- lapply(scenarios, function(samples) lapply(peers, scorePeer, samples))
write_json(baseline, paths[2], auto_unbox = TRUE, digits = NA)
