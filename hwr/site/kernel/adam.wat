;; `adam_step` of hwr/nn/optimisers.py, for float32, in one pass where numpy makes ten.

(func $adam
  (param $parameter i32) (param $gradient i32) (param $total i32) (param $squares i32)
  (param $settings i32) (param $bytes i32)
  (local $at i32) (local $stride i32) (local $p v128) (local $g v128) (local $t v128) (local $s v128)
  (local $beta1 v128) (local $beta2 v128) (local $rate v128) (local $epsilon v128) (local $floor v128)
  (local.set $beta1 (v128.load32_splat (local.get $settings)))
  (local.set $beta2 (v128.load32_splat offset=4 (local.get $settings)))
  (local.set $rate (v128.load32_splat offset=8 (local.get $settings)))
  (local.set $epsilon (v128.load32_splat offset=12 (local.get $settings)))
  (local.set $floor (v128.load32_splat offset=16 (local.get $settings)))
  (loop $next
    (br_if 1 (i32.eqz (local.get $bytes)))
    ;; Four numbers at a time, and the last few singly.
    (local.set $stride (select (i32.const 16) (i32.const 4) (i32.ge_u (local.get $bytes) (i32.const 16))))
    (if (i32.eq (local.get $stride) (i32.const 16))
      (then
        (local.set $p (v128.load (i32.add (local.get $parameter) (local.get $at))))
        (local.set $g (v128.load (i32.add (local.get $gradient) (local.get $at))))
        (local.set $t (v128.load (i32.add (local.get $total) (local.get $at))))
        (local.set $s (v128.load (i32.add (local.get $squares) (local.get $at)))))
      (else
        (local.set $p (v128.load32_zero (i32.add (local.get $parameter) (local.get $at))))
        (local.set $g (v128.load32_zero (i32.add (local.get $gradient) (local.get $at))))
        (local.set $t (v128.load32_zero (i32.add (local.get $total) (local.get $at))))
        (local.set $s (v128.load32_zero (i32.add (local.get $squares) (local.get $at))))))

    (local.set $t (f32x4.add (f32x4.mul (local.get $beta1) (local.get $t))
                             (f32x4.add (local.get $g) (local.get $floor))))
    (local.set $s (f32x4.add (f32x4.mul (local.get $beta2) (local.get $s))
                             (f32x4.mul (local.get $g) (local.get $g))))
    (local.set $p (f32x4.sub (local.get $p)
      (f32x4.div (f32x4.mul (local.get $rate) (local.get $t))
                 (f32x4.add (f32x4.sqrt (local.get $s)) (local.get $epsilon)))))

    (if (i32.eq (local.get $stride) (i32.const 16))
      (then
        (v128.store (i32.add (local.get $parameter) (local.get $at)) (local.get $p))
        (v128.store (i32.add (local.get $total) (local.get $at)) (local.get $t))
        (v128.store (i32.add (local.get $squares) (local.get $at)) (local.get $s)))
      (else
        (v128.store32_lane 0 (i32.add (local.get $parameter) (local.get $at)) (local.get $p))
        (v128.store32_lane 0 (i32.add (local.get $total) (local.get $at)) (local.get $t))
        (v128.store32_lane 0 (i32.add (local.get $squares) (local.get $at)) (local.get $s))))
    (local.set $at (i32.add (local.get $at) (local.get $stride)))
    (local.set $bytes (i32.sub (local.get $bytes) (local.get $stride)))
    (br $next)))
