# Times one call. The folder holds request.json and a file of doubles for each input column.
local({
  folder <- commandArgs(trailingOnly = TRUE)[1]
  request <- jsonlite::fromJSON(file.path(folder, "request.json"))
  plan <- request$plan
  scope <- new.env()
  for (package in request$packages) {
    suppressPackageStartupMessages(library(package, character.only = TRUE))
  }
  for (name in request$columns) {
    path <- file.path(folder, paste0(name, ".in"))
    scope[[name]] <- readBin(path, "double", file.size(path) / 8)
  }
  eval(parse(text = request$setup), scope)

  call <- parse(text = request$call)
  processor_ms <- function() 1000 * sum(proc.time()[c("user.self", "sys.self")])
  deadline <- processor_ms() + plan$budgetMs
  ms <- Inf
  calls <- 1
  batch <- 0
  while (batch < plan$batches && (batch == 0 || processor_ms() < deadline)) {
    start <- processor_ms()
    for (repetition in seq_len(calls)) scope$value <- eval(call, scope)
    elapsed <- processor_ms() - start
    if (elapsed < plan$batchMs) {
      calls <- 2 * calls
    } else {
      ms <- min(ms, elapsed / calls)
      batch <- batch + 1
    }
  }

  for (name in names(request$results)) {
    result <- eval(parse(text = request$results[[name]]), scope)
    writeBin(as.double(result), file.path(folder, paste0(name, ".out")))
  }
  version_of <- function(package) paste(package, packageDescription(package)$Version)
  versions <- c(paste("R", getRversion()), vapply(unlist(request$packages), version_of, ""))
  answer <- list(ms = jsonlite::unbox(ms), versions = unname(versions))
  jsonlite::write_json(answer, file.path(folder, "answer.json"), digits = NA)
})
