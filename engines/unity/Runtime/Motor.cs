using UnityEngine;

namespace Pitcrew
{
    /// <summary>Turns one wheel, spinner or arm as its robot's controls ask.</summary>
    public class Motor : MonoBehaviour
    {
        public enum Kind { Wheel, Spinner, Arm }

        // No solver can follow a spinner that is faster, in radians a second, so its bands take over.
        const float SectorSpeed = 36;
        // The share of its speed that a spinner loses each second with no power, and in a bite.
        const float Coasting = 0.35f, BiteCost = 0.3f;

        public Kind kind;
        [Tooltip("In newton metres, and radians a second.")] public float torque, speed;
        public float radius, side, moment, stroke;
        public Collider[] sectors, bands;
        public Transform model;

        Robot robot;
        HingeJoint hinge;
        // A swept spinner's speed, which is zero while its sectors collide.
        float swept;
        float nextBite;

        // Unity gives NaN for a hinge that has not moved.
        float Angle => float.IsNaN(hinge.angle) ? 0 : hinge.angle * Mathf.Deg2Rad;

        void Start()
        {
            robot = GetComponentInParent<Robot>();
            hinge = GetComponent<HingeJoint>();
            Restage(0);
        }

        void FixedUpdate()
        {
            var step = Time.fixedDeltaTime;
            if (kind == Kind.Wheel) Turn(robot.Tread(side) / radius);
            else if (kind == Kind.Spinner) Spin(robot.spin * speed, step);
            else Turn(Mathf.Clamp(((robot.fire ? stroke : 0) - Angle) / (4 * step), -speed, speed));
        }

        void Spin(float wanted, float step)
        {
            var swap = Mathf.Min(SectorSpeed, 0.2f * speed);
            if (swept == 0 && hinge.velocity * Mathf.Deg2Rad >= swap && wanted > 0) Restage(swap);
            else if (swept > 0 && swept < 0.6f * swap) Restage(0);
            Turn(swept > 0 ? 0 : Mathf.Min(wanted, 1.1f * swap));
            if (swept == 0) return;
            swept += Mathf.Clamp(wanted - swept, -Coasting * swept * step, torque / moment * step);
            model.RotateAround(transform.TransformPoint(hinge.anchor), transform.TransformDirection(hinge.axis), swept * step * Mathf.Rad2Deg);
        }

        void Turn(float wanted)
        {
            hinge.motor = new JointMotor { targetVelocity = wanted * Mathf.Rad2Deg, force = torque };
            hinge.useMotor = true;
        }

        // The idle stage excludes every layer. Disabling it could lose the pairs that it ignores.
        void Restage(float at)
        {
            swept = at;
            model.SetLocalPositionAndRotation(Vector3.zero, Quaternion.identity);
            foreach (var sector in sectors) sector.excludeLayers = at > 0 ? ~0 : 0;
            foreach (var band in bands) band.excludeLayers = at > 0 ? 0 : ~0;
        }

        void OnCollisionEnter(Collision collision) => OnCollisionStay(collision);

        void OnCollisionStay(Collision collision)
        {
            var isFloor = collision.rigidbody == null && Mathf.Abs(collision.GetContact(0).normal.y) > 0.7f;
            if (swept == 0 || Time.time < nextBite || isFloor) return;
            robot.Report(collision, swept / speed);
            swept *= 1 - BiteCost;
            nextBite = Time.time + 0.25f;
        }
    }
}
