# Runs a command, and makes its messages and errors R's own. Call it directly from a public function, whose
# arguments it takes. `overrides` replace those, such as TRUE for an output that is returned in memory.
run_command <- function(command, overrides = list(output = TRUE), frame = parent.frame(), call = sys.call(-1)) {
  # `x` and `y` are a generic's names for `modules` and `expression`.
  declared <- setdiff(names(formals(sys.function(sys.parent()))), c("...", "y"))
  further <- eval(quote(list(...)), frame)
  if (sum(nzchar(names(further))) < length(further)) signal_error("usage", "name each argument in `...`", call)
  for (name in intersect(names(further), names(overrides))) {
    signal_error("usage", sprintf("%s returns its result, and takes no `%s`", command, name), call)
  }
  arguments <- c(sapply(declared, get, envir = frame, simplify = FALSE), further)
  names(arguments)[names(arguments) == "x"] <- "modules"
  arguments[names(overrides)] <- overrides

  kinds <- unlist(parse_json(.Call(c_get_argument_kinds, command)))[names(arguments)]
  kinds[is.na(kinds)] <- "value"
  job <- .Call(c_start, command, Map(convert_argument, names(arguments), kinds, arguments))
  on.exit(.Call(c_stop, job))
  repeat {
    has_ended <- .Call(c_has_ended, job)
    relay_messages(.Call(c_take_messages, job), command, call)
    if (has_ended) break
  }
  result <- .Call(c_take_result, job)
  if (!is.null(result$error)) signal_error(result$kind, result$error, call)
  result
}

relay_messages <- function(messages, command, call) {
  for (i in seq_along(messages)) {
    if (names(messages)[i] == "warning") {
      warning(warningCondition(messages[[i]], class = "gclust_warning", call = call))
    } else {
      message("gclust ", command, ": ", messages[[i]])
    }
  }
}

signal_error <- function(kind, message, call = NULL) {
  stop(errorCondition(message, class = c(sprintf("gclust_%s_error", kind), "gclust_error"), call = call))
}
