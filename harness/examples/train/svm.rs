//! A linear support vector machine with squared hinge loss, fitted by dual coordinate descent.
//!
//! It only adds, multiplies and divides, in a fixed order, so every machine gets the same bits.

const EPOCHS: usize = 30;

pub struct Row {
    /// The features that are present.
    pub columns: Vec<usize>,
    pub positive: bool,
    /// What a mistake on this row costs.
    pub cost: f64,
}

/// Row numbers in an order that looks random and is always the same. Descent is many times slower
/// in an order that repeats. This is Knuth's linear congruential generator.
fn visits(rows: usize) -> impl Iterator<Item = usize> {
    let mut state = 1_u64;
    std::iter::repeat_with(move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005);
        state = state.wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % rows
    })
}

/// A weight for each of `width` columns.
pub fn fit(rows: &[Row], width: usize) -> Vec<f64> {
    let mut weights = vec![0.0; width];
    let mut duals = vec![0.0; rows.len()];
    for index in visits(rows.len()).take(EPOCHS * rows.len()) {
        let (row, dual) = (&rows[index], &mut duals[index]);
        let sign = if row.positive { 1.0 } else { -1.0 };
        let slack = 0.5 / row.cost;
        let score: f64 = row.columns.iter().map(|&column| weights[column]).sum();
        let curvature = slack + row.columns.len() as f64;
        let gradient = sign * score - 1.0 + slack * *dual;
        let change = f64::max(-gradient / curvature, -*dual);
        *dual += change;
        for &column in &row.columns {
            weights[column] += sign * change;
        }
    }
    weights
}

#[test]
fn reaches_the_known_optimum() {
    let row = |column, positive| Row {
        columns: vec![column],
        positive,
        cost: 1.0,
    };
    let weights = fit(&[row(0, true), row(0, true), row(1, false)], 2);
    // The minima of w²/2 + 2(1 - w)² and of w²/2 + (1 + w)².
    assert!((weights[0] - 0.8).abs() < 1e-5, "{weights:?}");
    assert!((weights[1] + 2.0 / 3.0).abs() < 1e-5, "{weights:?}");
}
