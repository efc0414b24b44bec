// Passes a model to HiGHS and its answer back, both as JSON. solver/highs.py makes and checks them.
export const solverOf = (highs) => (question) => {
  const { model, options, hint, iterations } = JSON.parse(question);
  model.rowLower = model.rowLower.map((bound) => bound ?? -Infinity);
  model.rowUpper = model.rowUpper.map((bound) => bound ?? Infinity);
  return highs.withModel(model, (search) => {
    let done = 0;
    search.options.set(options);
    if (hint.length) search.setSolution({ colValue: hint });
    const { modelStatus } = search.run({
      [highs.constants.callbackType.mipInterrupt](event) {
        done = Number(event.data.mip_total_lp_iterations);
        if (iterations !== null && done > iterations) event.interrupt();
      },
    });
    return JSON.stringify({
      status: Object.entries(highs.constants.modelStatus).find(([, code]) => code === modelStatus)[0],
      values: search.info.get("primal_solution_status") ? [...search.getSolution().colValue] : null,
      bound: search.info.get("mip_dual_bound"),
      iterations: done,
    });
  });
};
