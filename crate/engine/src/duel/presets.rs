use oddsmith_duel::Fighter;

use super::Request;

/// A pair of fighters to start from.
#[derive(Debug)]
pub struct Preset([(&'static str, [f64; 4]); 2]);

/// The first is the default.
pub const PRESETS: [Preset; 3] = [
    Preset([("Warrior", [80.0, 20.0, 50.0, 120.0]), ("Guardian", [60.0, 60.0, 60.0, 100.0])]),
    Preset([("Archer", [40.0, 15.0, 80.0, 50.0]), ("Knight", [65.0, 70.0, 30.0, 150.0])]),
    Preset([("Duelist", [70.0, 30.0, 75.0, 160.0]), ("Brute", [55.0, 25.0, 35.0, 240.0])]),
];

impl Preset {
    pub fn label(&self) -> String {
        format!("{} vs {}", self.0[0].0, self.0[1].0)
    }

    pub fn request(&self) -> Request {
        let [a, b] = self.0.map(|(name, [attack, defense, speed, hp])| {
            Fighter::new(attack, defense, speed, hp).named(name)
        });
        Request::new(a, b)
    }
}
