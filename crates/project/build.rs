fn main() {
    // The default project is embedded, and cargo cannot see that for itself.
    println!("cargo::rerun-if-changed=../../assets");
}
