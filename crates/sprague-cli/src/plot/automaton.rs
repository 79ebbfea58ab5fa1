//! A small automaton: a circle for each state, and an arrow for all the digits from one to another.

use std::collections::BTreeMap;

use sprague::{Automaton, Pattern};

use super::layers::{Edge, Layers};
use super::svg::{Area, Svg};
use crate::render::words::{counted, joined};

/// A larger picture could not be followed by eye.
const MOST_STATES: u32 = 40;
const MOST_TRANSITIONS: usize = 240;

const RADIUS: f64 = 17.0;
const LOOP_HEIGHT: f64 = 30.0;
const ARROW_LENGTH: f64 = 9.0;
const LINE_HEIGHT: f64 = 15.0;
const LETTER_WIDTH: f64 = 7.9;
const LETTERS_IN_A_LINE: usize = 9;
const LEAST_WIDTH: f64 = 760.0;
const ACCEPTING: &str = "#fde3dc";
/// The arrows from one state share a colour, which helps to follow them where they cross.
const COLOURS: [&str; 6] = ["#2166ac", "#b2451b", "#1b7837", "#762a83", "#7f6000", "#00787f"];

type Point = (f64, f64);

/// The picture of a law's automaton, or why there is none. `game` is its title.
pub fn draw(game: &str, pattern: &Pattern) -> Result<String, String> {
    let automaton = match (&pattern.automaton, pattern.kind) {
        (Some(automaton), _) => automaton,
        (None, None) => return Err("no law was found, so there is no automaton to draw".into()),
        (None, Some("automaton")) => return Err("the automaton is too large to draw".into()),
        (None, Some(kind)) => {
            return Err(format!(
                "this law is of the kind `{kind}`, and has no automaton to draw; `sprague table --plot` draws its values"
            ));
        }
    };
    let (states, transitions) = (automaton.states, automaton.transitions.len());
    if states > MOST_STATES || transitions > MOST_TRANSITIONS {
        return Err(format!(
            "the automaton has {} and {}, and a picture holds at most {MOST_STATES} and {MOST_TRANSITIONS}; --json lists them",
            counted(states.into(), "state"),
            counted(transitions as u64, "transition")
        ));
    }
    let mut svg = picture(automaton);
    let subject = if automaton.has_value { "Grundy values" } else { "Lost states" };
    svg.heading(&format!("{subject}: {game}"));
    let accepts = match automaton.has_value {
        true => "A state's digits and those of its value lead to a double circle.",
        false => "The digits of a lost state lead to a double circle.",
    };
    Ok(svg.finish(&[
        format!("Numbers are read in {}, the most significant digit first.", automaton.numeration),
        format!("A label has one digit of each of: {}.", joined(&automaton.tracks, ", ")),
        format!("{accepts} Digits with no arrow are rejected."),
    ]))
}

fn picture(automaton: &Automaton) -> Svg {
    let labels = labels(automaton);
    let own = |state: usize| labels.get(&(state, state));
    // A loop stands above its state, and the same room below keeps the state in the middle.
    let room = |state| own(state).map_or(12.0, |lines| LOOP_HEIGHT + height_of(lines) / 2.0);
    let heights =
        Vec::from_iter((0..automaton.states as usize).map(|it| 2.0 * (RADIUS + room(it))));
    let arrows = Vec::from_iter(labels.iter().filter(|((from, to), _)| from != to));
    let edges = arrows.iter().map(|&(&(from, to), lines)| Edge {
        from,
        to,
        label_height: height_of(lines) + 8.0,
    });
    let layers = Layers::of(&heights, &Vec::from_iter(edges));

    let widest = labels.values().map(|lines| width_of(lines)).fold(0.0, f64::max);
    // Steep arrows need wider columns to stay apart.
    let step = (widest / 2.0 + 56.0).max(layers.height() / 9.0);
    let width = (step * layers.column_count() as f64 + 30.0).max(LEAST_WIDTH);
    let area = Area { left: 30, top: 56, width: width as u32, height: layers.height() as u32 };
    let at = |place: usize| {
        let place = layers.places[place];
        (f64::from(area.left) + 56.0 + step * place.column as f64, f64::from(area.top) + place.y)
    };
    let mut svg = Svg::without_axes(area);
    for (route, &(&(from, _), _)) in layers.routes.iter().zip(&arrows) {
        arrow(&mut svg, &Vec::from_iter(route.iter().map(|&place| at(place))), colour(from));
    }
    for (route, &(&(from, _), lines)) in layers.routes.iter().zip(&arrows) {
        label(&mut svg, at(route[1]), lines, colour(from));
    }
    for state in 0..automaton.states as usize {
        if let Some(lines) = own(state) {
            own_loop(&mut svg, at(state), lines, colour(state));
        }
        circle(&mut svg, at(state), state, automaton.accepting.contains(&(state as u32)));
    }
    if automaton.states > 0 {
        let (x, y) = at(0);
        stroke(&mut svg, &format!("M{} {y:.1}h24", x - RADIUS - 30.0), "#222");
        head(&mut svg, (x - RADIUS, y), (1.0, 0.0), "#222");
    }
    svg
}

/// The lines of text between each pair of states.
fn labels(automaton: &Automaton) -> BTreeMap<(usize, usize), Vec<String>> {
    let mut words = BTreeMap::<_, Vec<String>>::new();
    for each in &automaton.transitions {
        let word = each.digits.iter().map(|digit| format!("{digit:X}")).collect();
        words.entry((each.from as usize, each.to as usize)).or_default().push(word);
    }
    let per_line = (LETTERS_IN_A_LINE / (automaton.tracks.len() + 1)).max(1);
    let lines = |(ends, mut words): (_, Vec<String>)| {
        words.sort_unstable();
        (ends, words.chunks(per_line).map(|line| line.join(",")).collect())
    };
    words.into_iter().map(lines).collect()
}

fn colour(state: usize) -> &'static str {
    COLOURS[state % COLOURS.len()]
}

fn height_of(lines: &[String]) -> f64 {
    LINE_HEIGHT * lines.len() as f64
}

fn width_of(lines: &[String]) -> f64 {
    LETTER_WIDTH * lines.iter().map(String::len).max().unwrap_or(0) as f64 + 6.0
}

fn moved((x, y): Point, (right, down): Point, length: f64) -> Point {
    (x + right * length, y + down * length)
}

fn direction(from: Point, to: Point) -> Point {
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    ((to.0 - from.0) / length, (to.1 - from.1) / length)
}

fn written(points: &[Point]) -> String {
    joined(points.iter().map(|(x, y)| format!("{x:.1} {y:.1}")), " ")
}

fn stroke(svg: &mut Svg, path: &str, colour: &str) {
    svg.add(&format!(r#"<path d="{path}" stroke="{colour}" stroke-width="1.3" fill="none"/>"#));
}

fn head(svg: &mut Svg, tip: Point, way: Point, colour: &str) {
    let base = moved(tip, way, -ARROW_LENGTH);
    let [left, right] = [-3.5, 3.5].map(|side| moved(base, (-way.1, way.0), side));
    svg.add(&format!(r#"<polygon points="{}" fill="{colour}"/>"#, written(&[tip, left, right])));
}

/// A smooth arrow through `points`, of which the first and the last are the middles of states.
fn arrow(svg: &mut Svg, points: &[Point], colour: &str) {
    let last = points.len() - 1;
    let way = |index: usize| match index {
        0 => direction(points[0], points[1]),
        _ if index == last => direction(points[last - 1], points[last]),
        // It is level in the columns that it crosses, and upright in one where it turns back.
        _ if points[0].0 == points[last].0 => direction(points[0], points[last]),
        _ => ((points[last].0 - points[0].0).signum(), 0.0),
    };
    let (mut stops, tip) = (points.to_vec(), moved(points[last], way(last), -RADIUS));
    stops[0] = moved(points[0], way(0), RADIUS);
    stops[last] = moved(tip, way(last), -ARROW_LENGTH);
    let mut path = format!("M{}", written(&stops[..1]));
    for (index, pair) in stops.windows(2).enumerate() {
        let reach = (pair[1].0 - pair[0].0).abs() * 0.4;
        let handles = [moved(pair[0], way(index), reach), moved(pair[1], way(index + 1), -reach)];
        path += &format!("C{}", written(&[handles[0], handles[1], pair[1]]));
    }
    stroke(svg, &path, colour);
    head(svg, tip, way(last), colour);
}

fn own_loop(svg: &mut Svg, middle: Point, lines: &[String], colour: &str) {
    let (out, back) = ((-0.42, -0.91), (0.42, -0.91));
    let on = |way, height| moved(middle, way, RADIUS + height);
    let handles = [on(out, LOOP_HEIGHT), on(back, LOOP_HEIGHT), on(back, ARROW_LENGTH)];
    stroke(svg, &format!("M{}C{}", written(&[on(out, 0.0)]), written(&handles)), colour);
    head(svg, on(back, 0.0), (-back.0, -back.1), colour);
    let above = RADIUS + LOOP_HEIGHT - 9.0 + height_of(lines) / 2.0;
    label(svg, (middle.0, middle.1 - above), lines, colour);
}

fn label(svg: &mut Svg, (x, y): Point, lines: &[String], colour: &str) {
    let (width, height) = (width_of(lines), height_of(lines));
    let (left, top) = (x - width / 2.0, y - height / 2.0);
    svg.add(&format!(
        r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height}" fill="white"/>"#
    ));
    let style = format!(r#"text-anchor="middle" font-family="monospace" fill="{colour}""#);
    for (row, line) in lines.iter().enumerate() {
        svg.text((x, top + LINE_HEIGHT * (row as f64 + 0.8)), &style, line);
    }
}

fn circle(svg: &mut Svg, (x, y): Point, state: usize, accepts: bool) {
    let fill = if accepts { ACCEPTING } else { "white" };
    for radius in [RADIUS, RADIUS - 3.5].into_iter().take(1 + usize::from(accepts)) {
        let style = format!(r#"fill="{fill}" stroke="{}" stroke-width="1.3""#, colour(state));
        svg.add(&format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" {style}/>"#));
    }
    svg.text((x, y + 4.5), r#"text-anchor="middle""#, &state.to_string());
}
