"""What a learner is shown. Each sense set is one module, and `sets` lists them."""
